// Reads a client's own SQLite database, which Lorepin never writes to.

import { existsSync } from "node:fs";
import type { DatabaseSync, SQLInputValue } from "node:sqlite";
import { badFile, connectSqlite } from "@lorepin/core-store/internal";
import { watch } from "./watched.ts";

const BUSY_TIMEOUT_MS = 200;

/** A hook asks about many conversations in a row, so a connection stays open until the event loop's next turn. */
const connections = new Map<string, DatabaseSync>();

function connect(file: string): DatabaseSync {
  // Even a reader would create the log of a database that its client has closed, and leave it behind.
  const isClosed = !existsSync(`${file}-wal`) && !existsSync(`${file}-journal`);
  const url = process.getBuiltinModule("node:url").pathToFileURL(file);
  const database = connectSqlite(isClosed ? `${url}?immutable=1` : file, { readOnly: true });
  connections.set(file, database);
  setImmediate(() => {
    connections.delete(file);
    database.close();
  });
  database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  return database;
}

/** Returns no rows if there is no such file. These databases hold credentials too, so a query names what it reads. */
export function queryDatabase<Row>(file: string, sql: string, ...values: SQLInputValue[]): Row[] {
  for (const path of [file, `${file}-wal`]) watch(path);
  if (!existsSync(file)) return [];
  try {
    return (connections.get(file) ?? connect(file)).prepare(sql).all(...values) as Row[];
  } catch (cause) {
    // A database that is locked would otherwise be waited for again for each of its conversations.
    connections.get(file)?.exec("PRAGMA busy_timeout = 0");
    const hint = "If its client is newer than Lorepin, upgrade Lorepin.";
    throw badFile(`${file} could not be read: ${(cause as Error).message}.`, hint, cause);
  }
}

/** The path by which Lorepin knows one of the conversations in a database. */
export const pathInDatabase = (file: string, id: string): string => `${file}#${id}`;

export function splitDatabasePath(path: string): [file: string, id: string] {
  const at = path.lastIndexOf("#");
  return [path.slice(0, at), path.slice(at + 1)];
}
