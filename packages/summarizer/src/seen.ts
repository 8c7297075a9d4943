// Records how much of a large file each conversation has seen, since a model may overwrite one after only its outline.

import type { Store } from "@lorepin/core-store";
import { DAY_MS, digest } from "@lorepin/core-store/internal";
import { summarizerSchema } from "./schema.ts";

/** A file with more characters is large (about 2,500 tokens). For a smaller one, an outline costs more than it saves. */
export const LARGE_FILE_BYTES = 10_000;
/** As long as a client keeps a conversation. */
const KEPT_MS = 30 * DAY_MS;
/** The hook runs as soon as the tool has answered. */
const HOOK_FOLLOWS_MS = 30_000;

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

const callKey = (request: string): string => `call ${digest(request)}`;

/**
 * Records which files the `read` tool showed for a name or a list of places. The tool does not know the conversation,
 * and the hook after it gets only the request, so the files are kept under the request in place of a reader.
 */
export function recordFilesShown(store: Store, request: string, paths: string[]): void {
  store.use(summarizerSchema);
  const sql = "INSERT OR REPLACE INTO guarded_files VALUES (?, ?, ?, 0)";
  store.transaction(() => {
    for (const path of paths) store.run(sql, callKey(request), path, Date.now());
    store.run("DELETE FROM guarded_files WHERE at < ?", Date.now() - KEPT_MS);
  });
}

/** Returns the paths that the `read` tool has just recorded for this request. */
export function filesShownFor(store: Store, request: string): string[] {
  store.use(summarizerSchema);
  const sql = "SELECT path FROM guarded_files WHERE reader = ? AND at >= ?";
  return store
    .all<{ path: string }>(sql, callKey(request), Date.now() - HOOK_FOLLOWS_MS)
    .map(({ path }) => path);
}
