import { join } from "node:path";
import type { Project, Store } from "@lorepin/core-store";
import { fileStamp } from "@lorepin/core-store/internal";
import type { AnchorLocation } from "../note.ts";
import type { ChangeCause } from "./blame.ts";

export interface AnchorCacheEntry extends AnchorLocation {
  /** The digest of the file at `path`. */
  digest: string | undefined;
  /** If the code has moved, the digest of the file that it moved out of. */
  left?: string;
  /** What changed the code, and the commit that was checked out when that was worked out. */
  blamed?: { cause: ChangeCause; head: string | null };
  /** For a file that a note only cites, and that the worktree lacks: whether any commit has it. */
  isInHistory?: boolean;
}

/** Remembers where each anchor was last found in a worktree, so that an unchanged file is not parsed again. */
export class AnchorCache {
  readonly #store: Store;
  readonly #worktree: string;
  readonly #root: string;

  constructor({ store, location }: Project) {
    this.#store = store;
    this.#worktree = location.worktree;
    this.#root = location.root;
  }

  entriesFor(keys: string[]): Map<string, AnchorCacheEntry> {
    const sql =
      "SELECT key, data FROM sightings WHERE worktree = ? AND key IN (SELECT value FROM json_each(?))";
    const rows = this.#store.all<{ key: string; data: string }>(sql, this.#worktree, JSON.stringify(keys));
    return new Map(rows.map(({ key, data }) => [key, JSON.parse(data)]));
  }

  save(entries: [key: string, entry: AnchorCacheEntry][]): void {
    if (entries.length === 0) return;
    this.#store.transaction(() => {
      for (const [key, entry] of entries) {
        // Code that is gone may reappear in any file, so the stamp of its old file says nothing.
        const stamp = entry.print ? fileStamp(join(this.#root, entry.path)) : "gone";
        const sql = "INSERT OR REPLACE INTO sightings VALUES (?, ?, ?, ?, ?, ?)";
        this.#store.run(sql, this.#worktree, key, entry.path, stamp, Date.now(), JSON.stringify(entry));
      }
    });
  }

  hasAnchors(): boolean {
    return this.#store.get("SELECT 1 FROM anchors LIMIT 1") !== undefined;
  }

  /** The files that anchors were made in, or last seen at. */
  paths(): string[] {
    const sql = "SELECT path FROM anchors UNION SELECT path FROM sightings WHERE worktree = ?";
    return this.#store.all<{ path: string }>(sql, this.#worktree).map(({ path }) => path);
  }

  /** The anchors that were made in, or last seen at, one of the paths. */
  keysAt(paths: string[]): string[] {
    const sql = `SELECT key FROM anchors WHERE path IN (SELECT value FROM json_each(?2))
      UNION SELECT key FROM sightings INDEXED BY sightings_by_path WHERE worktree = ?1 AND path IN (SELECT value FROM json_each(?2))`;
    return this.#store.all<{ key: string }>(sql, this.#worktree, JSON.stringify(paths)).map(({ key }) => key);
  }

  /**
   * Returns the anchors that may have moved into a file. The file must contain the anchor's clue, and both it and the
   * anchor's last file must have changed since the anchor was last seen.
   */
  movedInto(file: { words: string[]; changedAt: number }): string[] {
    const sql = `SELECT coalesce(seen.path, anchors.path) AS path, stamp, json_group_array(anchors.key) AS keys
      FROM anchors LEFT JOIN sightings seen ON seen.worktree = ? AND seen.key = anchors.key
      WHERE clue IN (SELECT value FROM json_each(?)) AND coalesce(at, 0) <= ? GROUP BY 1, 2`;
    type Candidate = { path: string; stamp: string | null; keys: string };
    return this.#store
      .all<Candidate>(sql, this.#worktree, JSON.stringify(file.words), Math.ceil(file.changedAt))
      .filter(({ path, stamp }) => {
        const now = fileStamp(join(this.#root, path));
        return stamp === null ? now === "" : now !== stamp;
      })
      .flatMap(({ keys }) => JSON.parse(keys));
  }
}
