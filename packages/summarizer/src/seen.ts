// Records how much of a large file each conversation has seen, since a model may overwrite one after only its outline.

import type { Store } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import { summarizerSchema } from "./schema.ts";

/** A file with more characters is large (about 2,500 tokens). For a smaller one, an outline costs more than it saves. */
export const LARGE_FILE_BYTES = 10_000;
/** As long as a client keeps a conversation. */
const KEPT_MS = 30 * DAY_MS;

export type SeenExtent = "part" | "whole";

/** `reader` is one conversation, or one subagent of it. */
export function seenExtentOf(store: Store, reader: string, path: string): SeenExtent | undefined {
  store.use(summarizerSchema);
  const sql =
    "SELECT iif(is_seen, 'whole', 'part') AS extent FROM guarded_files WHERE reader = ? AND path = ?";
  return store.get<{ extent: SeenExtent }>(sql, reader, path)?.extent;
}

/** Records how much of a file a conversation has seen. Once that is "whole", it stays so. */
export function recordFileSeen(store: Store, reader: string, path: string, extent: SeenExtent): void {
  const known = seenExtentOf(store, reader, path);
  if (known === extent || known === "whole") return;
  store.transaction(() => {
    const sql =
      "INSERT INTO guarded_files VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET is_seen = max(is_seen, excluded.is_seen)";
    store.run(sql, reader, path, Date.now(), Number(extent === "whole"));
    store.run("DELETE FROM guarded_files WHERE at < ?", Date.now() - KEPT_MS);
  });
}
