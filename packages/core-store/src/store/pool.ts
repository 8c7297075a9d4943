// Keeps connections open between tasks, for a thread that does many short ones. Opening a store costs more than most hooks.
import { statSync } from "node:fs";
import type { DatabaseSync } from "node:sqlite";
import { ifExists } from "../errors.ts";
import type { Statement } from "./statement.ts";

/** An open database, with the statements that have been prepared on it. */
export interface Connection {
  db: DatabaseSync;
  statements: Map<string, Statement>;
  /** The file's stamp when it was opened. Only a connection that has one is kept. */
  stamp?: string;
}

const idle = new Map<string, { connection: Connection; timer: NodeJS.Timeout }>();
let idleMs = 0;

/**
 * From now on, a store or an index that this thread closes stays open for `ms`, and opening it again reuses the connection.
 * Windows is left out, since no other process could delete or replace an open file there.
 */
export function keepConnectionsOpen(ms: number): void {
  idleMs = process.platform === "win32" ? 0 : ms;
}

/** Whether this thread keeps its connections, and so should also keep what else it has worked out. */
export const servesManyTasks = (): boolean => idleMs > 0;

/** It changes when the file is replaced, deleted or written. Most writes go to the WAL, and leave it as it is. */
export function poolStamp(file: string): string | undefined {
  const stats = idleMs > 0 ? ifExists(() => statSync(file)) : undefined;
  return stats && `${stats.ino}:${stats.size}:${stats.ctimeMs}`;
}

function takeIdle(file: string): Connection | undefined {
  const kept = idle.get(file);
  clearTimeout(kept?.timer);
  idle.delete(file);
  return kept?.connection;
}

/** Returns the idle connection to a file, unless that is no longer the file which it was opened on. */
export function reuseConnection(file: string): Connection | undefined {
  const connection = idleMs > 0 ? takeIdle(file) : undefined;
  if (!connection || connection.stamp === poolStamp(file)) return connection;
  connection.db.close();
  return undefined;
}

/** Closes a connection, or keeps it for the next task. */
export function releaseConnection(file: string, connection: Connection): void {
  if (idleMs === 0 || !connection.stamp || idle.has(file) || connection.db.isTransaction)
    connection.db.close();
  else idle.set(file, { connection, timer: setTimeout(() => takeIdle(file)?.db.close(), idleMs).unref() });
}
