import { setTimeout } from "node:timers/promises";
import { isLorepinError, Store } from "@lorepin/core-store";

const RETRY_MS = 100;

/**
 * One process at a time, or `undefined` if another still has it at the deadline. It is SQLite's write lock on an empty
 * database, which the system frees however its holder ends.
 */
export async function lock(file: string, deadline: number): Promise<Disposable | undefined> {
  Store.create(file);
  for (;;) {
    let store: Store | undefined;
    try {
      store = Store.open(file, { busyTimeoutMs: 0 });
      store.run("BEGIN IMMEDIATE");
      return { [Symbol.dispose]: () => store?.close() };
    } catch (error) {
      store?.close();
      if (!isLorepinError(error, "STORE_BUSY")) throw error;
      if (Date.now() >= deadline) return undefined;
      await setTimeout(RETRY_MS);
    }
  }
}
