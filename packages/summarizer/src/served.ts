import type { Store } from "@lorepin/core-store";
import { summarizerSchema } from "./schema.ts";

/** The `read` tool does not know its caller, so calls within this time are assumed to come from the same one. */
const SOON_MS = 15 * 60_000;

export interface ServedOutline {
  path: string;
  characters: number;
  sourceCharacters: number;
}

/** Records the outlines that agents were given in place of a file's source, for the usage report. */
export class ServedOutlines {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(summarizerSchema);
    this.#store = store;
  }

  /** `reader` is the read guard's conversation, and null for the `read` tool. */
  add(reader: string | null, { path, characters, sourceCharacters }: ServedOutline): void {
    const sql = "INSERT INTO served_outlines VALUES (?, ?, ?, ?, ?, 0)";
    this.#store.run(sql, Date.now(), reader, path, characters, sourceCharacters);
  }

  /** Records that the source was read after all, so that its outline saved nothing. */
  recordWholeRead(reader: string | null, path: string): void {
    const sql = `UPDATE served_outlines SET was_read_whole = 1 WHERE rowid = (SELECT max(rowid) FROM served_outlines
      WHERE path = ?2 AND iif(reader ISNULL OR ?1 ISNULL, at >= ?3, reader = ?1) AND at >= ?3 - 86400000)`;
    this.#store.run(sql, reader, path, Date.now() - SOON_MS);
  }

  eachSince(
    since: number,
    visit: (it: ServedOutline & { at: number; via: string; readWhole: number }) => void,
  ): void {
    const sql = `SELECT at, iif(reader ISNULL, 'read', 'guard') AS via, path, characters,
      source_characters AS sourceCharacters, was_read_whole AS readWhole FROM served_outlines WHERE at >= ?`;
    this.#store.each(sql, [since], visit);
  }
}
