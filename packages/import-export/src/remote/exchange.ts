import { createHash } from "node:crypto";
import type { Context, ExchangeTable, Store } from "@lorepin/core-store";
import type { GitRemote } from "./git-remote.ts";
import type { RemoteKey } from "./key.ts";
import type { CloneTags } from "./refs.ts";

/** What the steps of one sync share. */
export interface Exchange {
  context: Context;
  store: Store;
  remote: GitRemote;
  key: RemoteKey;
  tags: CloneTags;
  /** The start of the project's refs. */
  prefix: string;
  tables: ExchangeTable[];
}

/** Two stores have the same digest if they have forgotten the same things. */
export function tombstoneDigest(store: Store): string {
  const hash = createHash("sha256");
  const sql = "SELECT json_array(kind, key) AS line FROM forgotten ORDER BY kind, key";
  store.each<{ line: string }>(sql, [], ({ line }) => hash.update(line));
  return hash.digest("hex").slice(0, 32);
}
