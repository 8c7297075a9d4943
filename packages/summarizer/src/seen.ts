// How much of a large file each conversation has seen. Some models may Write over a file of which they only had the outline.

import type { Store } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import { summarizerSchema } from "./schema.ts";

/** In characters: about 2,500 tokens. Below that, an outline and then a second call cost more than they save. */
export const LARGE_FILE_BYTES = 10_000;
/** As long as a client keeps a conversation. */
const KEPT_MS = 30 * DAY_MS;

export type Sight = "part" | "whole";

/** `reader` is one conversation, or one subagent of it. */
export function sightOf(store: Store, reader: string, path: string): Sight | undefined {
  store.use(summarizerSchema);
  const sql =
    "SELECT iif(is_seen, 'whole', 'part') AS sight FROM guarded_files WHERE reader = ? AND path = ?";
  return store.get<{ sight: Sight }>(sql, reader, path)?.sight;
}

/** What was once seen whole stays so. */
export function recordFileSeen(store: Store, reader: string, path: string, sight: Sight): void {
  const known = sightOf(store, reader, path);
  if (known === sight || known === "whole") return;
  store.transaction(() => {
    const sql =
      "INSERT INTO guarded_files VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET is_seen = max(is_seen, excluded.is_seen)";
    store.run(sql, reader, path, Date.now(), Number(sight === "whole"));
    store.run("DELETE FROM guarded_files WHERE at < ?", Date.now() - KEPT_MS);
  });
}
