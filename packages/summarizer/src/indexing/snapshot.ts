// What has been read from the index or worked out from it. A server carries it from call to call, as far as it still holds.
import { isManifest } from "../graph/aliases.ts";
import type { ImportPaths } from "../graph/import-paths.ts";
import type { IndexedCommit } from "../history/commits.ts";
import type { FileRow, IndexDatabase } from "./database.ts";

/** Results by the function that made them. `scope` is whatever else they depend on. */
export class Memo {
  readonly #results = new Map<unknown, { scope: string; value: unknown }>();

  get<T>(key: unknown, make: () => T, scope = ""): T {
    const known = this.#results.get(key);
    const result = known?.scope === scope ? known : { scope, value: make() };
    this.#results.set(key, result);
    return result.value as T;
  }
}

/** Each part is filled in when it is first needed. */
export interface Snapshot {
  /** The position in the index's log of changes. */
  position: number;
  byPaths: Memo;
  byContents: Memo;
  rows?: FileRow[];
  importPaths?: ImportPaths;
  history?: { stamp: string; commits: IndexedCommit[] };
}

/** The snapshot for the index as it is now. `last` stays as it is, since another call may still be using it. */
export function nextSnapshot(db: IndexDatabase, last?: Snapshot): Snapshot {
  const position = db.log.position();
  const changes = last && db.log.since(last.position)?.filter(({ kind }) => kind !== "stamp");
  if (last && changes?.length === 0) return Object.assign(last, { position });
  const empty = { position, byPaths: new Memo(), byContents: new Memo(), history: last?.history };
  if (!last || !changes || changes.some(({ kind }) => kind === "listing")) return empty;
  const edited = new Set(changes.map(({ path }) => path));
  return {
    ...empty,
    byPaths: last.byPaths,
    rows: last.rows?.map((row) => (edited.has(row.path) && db.file(row.path)) || row),
    importPaths: [...edited].some(isManifest) ? undefined : last.importPaths,
  };
}
