import { join } from "node:path";
import { Store } from "./store.ts";
import { type Env, userDataFolder } from "./user-folders.ts";

export const userStoreFile = (env: Env): string => join(userDataFolder(env), "user.db");

/** Works in the store of what spans the user's projects, which is made at its first use. */
export function withUserStore<T>(env: Env, work: (store: Store) => T): T {
  using store = Store.openOrCreate(userStoreFile(env));
  return work(store);
}
