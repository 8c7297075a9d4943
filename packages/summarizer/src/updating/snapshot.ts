// What has been read from the index or worked out from it. A server carries it from call to call, as far as it still holds.

import type { IndexedCommit } from "../history/commits.ts";
import { isManifest } from "../imports/aliases.ts";
import type { ImportPaths } from "../imports/import-paths.ts";
import type { FileRow, IndexDatabase } from "../indexing/database.ts";

/** Results that are made once for each key. */
export class Memo {
  readonly #results = new Map<unknown, unknown>();

  get<T>(key: unknown, make: () => T): T {
    if (!this.#results.has(key)) this.#results.set(key, make());
    return this.#results.get(key) as T;
  }
}

/** Each part is filled in when it is first needed. */
export interface Snapshot {
  /** The position in the index's log of changes. */
  position: number;
  byPaths: Memo;
  rows?: FileRow[];
  importPaths?: ImportPaths;
  history?: { stamp: string; commits: IndexedCommit[] };
}

/** The snapshot for the index as it is now. `last` stays as it is, since another call may still be using it. */
export function nextSnapshot(db: IndexDatabase, last?: Snapshot): Snapshot {
  const position = db.log.position();
  const changes = last && db.log.since(last.position)?.filter(({ kind }) => kind !== "stamp");
  if (last && changes?.length === 0) return Object.assign(last, { position });
  const empty = { position, byPaths: new Memo(), history: last?.history };
  if (!last || !changes || changes.some(({ kind }) => kind === "listing")) return empty;
  const edited = new Set(changes.map(({ path }) => path));
  return {
    ...empty,
    byPaths: last.byPaths,
    rows: last.rows?.map((row) => (edited.has(row.path) && db.file(row.path)) || row),
    importPaths: [...edited].some(isManifest) ? undefined : last.importPaths,
  };
}
