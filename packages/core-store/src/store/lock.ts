import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { isLorepinError } from "../errors.ts";
import { isReadOnly, supportsWal } from "./connection.ts";
import { Store } from "./store.ts";

const RETRY_MS = 25;

/**
 * Takes a lock between processes, or returns `undefined` if it is held. It is SQLite's write lock on an empty database,
 * which the system frees however its holder ends.
 */
export function tryLock(file: string): Disposable | undefined {
  Store.create(file);
  let store: Store | undefined;
  try {
    store = Store.open(file, { busyTimeoutMs: 0 });
    store.run("BEGIN IMMEDIATE");
    return store;
  } catch (error) {
    store?.close();
    if (isLorepinError(error, "STORE_BUSY")) return undefined;
    throw error;
  }
}

/** Whether a lock is held. Where it cannot be tried, as in a sandbox, a WAL file or any doubt counts as held. */
export function isLocked(file: string): boolean {
  if (!existsSync(file)) return false;
  if (isReadOnly(file)) return existsSync(`${file}-wal`) || !supportsWal(dirname(file));
  using held = tryLock(file);
  return !held;
}

/** Waits for the lock. Returns `undefined` if another process still has it at the deadline. */
export async function lock(file: string, deadline: number): Promise<Disposable | undefined> {
  for (;;) {
    const held = tryLock(file);
    if (held || Date.now() >= deadline) return held;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
