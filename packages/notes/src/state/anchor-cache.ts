// What was last found of each anchor in a worktree, so that an unchanged file is not parsed again.
import { join } from "node:path";
import type { Project, Store } from "@lorepin/core-store";
import { fileStamp } from "@lorepin/core-store/internal";
import type { Trace } from "../note.ts";
import type { Cause } from "./blame.ts";

export interface AnchorCacheEntry extends Trace {
  /** Of the text at its path. */
  digest: string | undefined;
  /** If it has moved, the digest of the text that it has left behind. */
  left?: string;
  /** Why it is not as noted, and the commit that was checked out when that was worked out. */
  blamed?: { cause: Cause; head: string | null };
}

export class AnchorCache {
  readonly #store: Store;
  readonly #worktree: string;
  readonly #root: string;

  constructor({ store, location }: Project) {
    this.#store = store;
    this.#worktree = location.worktree;
    this.#root = location.root;
  }

  of(keys: string[]): Map<string, AnchorCacheEntry> {
    const sql =
      "SELECT key, data FROM sightings WHERE worktree = ? AND key IN (SELECT value FROM json_each(?))";
    const rows = this.#store.all<{ key: string; data: string }>(sql, this.#worktree, JSON.stringify(keys));
    return new Map(rows.map(({ key, data }) => [key, JSON.parse(data)]));
  }

  save(sightings: [key: string, sighting: AnchorCacheEntry][]): void {
    if (sightings.length === 0) return;
    this.#store.transaction(() => {
      for (const [key, sighting] of sightings) {
        // What is gone may turn up in any file, whatever becomes of its own.
        const stamp = sighting.print ? fileStamp(join(this.#root, sighting.path)) : "gone";
        const values = [key, sighting.path, stamp, Date.now(), JSON.stringify(sighting)];
        this.#store.run(
          "INSERT OR REPLACE INTO sightings VALUES (?, ?, ?, ?, ?, ?)",
          this.#worktree,
          ...values,
        );
      }
    });
  }

  hasAnchors(): boolean {
    return this.#store.get("SELECT 1 FROM anchors LIMIT 1") !== undefined;
  }

  /** The files that anchors were pinned to, or last seen at. */
  paths(): string[] {
    const sql = "SELECT path FROM anchors UNION SELECT path FROM sightings WHERE worktree = ?";
    return this.#store.all<{ path: string }>(sql, this.#worktree).map(({ path }) => path);
  }

  /** The anchors that were pinned to, or last seen at, one of the paths. */
  at(paths: string[]): string[] {
    const sql = `SELECT key FROM anchors WHERE path IN (SELECT value FROM json_each(?2))
      UNION SELECT key FROM sightings INDEXED BY sightings_by_path WHERE worktree = ?1 AND path IN (SELECT value FROM json_each(?2))`;
    return this.#store.all<{ key: string }>(sql, this.#worktree, JSON.stringify(paths)).map(({ key }) => key);
  }

  /**
   * The anchors that may have moved into a file: it has their clue and has changed since they were seen, and so has
   * the file that they were seen in.
   */
  movedInto(file: { words: string[]; changedAt: number }): string[] {
    const sql = `SELECT coalesce(seen.path, anchors.path) AS path, stamp, json_group_array(anchors.key) AS keys
      FROM anchors LEFT JOIN sightings seen ON seen.worktree = ? AND seen.key = anchors.key
      WHERE clue IN (SELECT value FROM json_each(?)) AND coalesce(at, 0) <= ? GROUP BY 1, 2`;
    type Row = { path: string; stamp: string | null; keys: string };
    return this.#store
      .all<Row>(sql, this.#worktree, JSON.stringify(file.words), Math.ceil(file.changedAt))
      .filter(({ path, stamp }) => {
        const now = fileStamp(join(this.#root, path));
        return stamp === null ? now === "" : now !== stamp;
      })
      .flatMap(({ keys }) => JSON.parse(keys));
  }
}
