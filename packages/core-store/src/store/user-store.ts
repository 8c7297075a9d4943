import { join } from "node:path";
import { type Env, userDataFolder } from "../files/user-folders.ts";
import { Store } from "./store.ts";

/** The file of the store that spans all the user's projects. */
export const userStoreFile = (env: Env): string => join(userDataFolder(env), "user.db");

/** Runs `work` with the user's store, which is created at its first use. */
export function withUserStore<T>(env: Env, work: (store: Store) => T): T {
  using store = Store.openOrCreate(userStoreFile(env));
  return work(store);
}
