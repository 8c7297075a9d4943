import type { SqlValue, Store } from "@lorepin/core-store";
import { conditions, termKey } from "@lorepin/core-store/internal";
import type { RecallItem } from "./item.ts";
import { COUNTS, LENGTHS, rangeOf, segmentOf } from "./keys.ts";

const COLUMNS = "key, id, kind, label, at, branch, session, files, text, details";
const KEYS = "(SELECT value FROM json_each(?))";

export interface SegmentRow {
  id: number;
  name: string;
  stamp: string;
  isConversation: number;
  /** How many positions were ever assigned in the segment, and how many items and terms it has now. */
  places: number;
  items: number;
  terms: number;
}

export interface RecallFilters {
  /** A kind, or a label. */
  kind?: string;
  branch?: string;
  /** A file or a folder, relative to the root, and the ids of notes whose code has moved there. */
  file?: { path: string; ids: string[] };
  since?: number;
  until?: number;
}

export type KeyedItem = RecallItem & { key: number };
type ItemRow = Omit<KeyedItem, "files"> & { files: string };

export type HandoffRow = Pick<KeyedItem, "key" | "branch" | "at" | "files"> & { session: string };

const withFileList = <Row extends { files: string }>(row: Row): Omit<Row, "files"> & { files: string[] } => ({
  ...row,
  files: row.files.split("\n").filter(Boolean),
});

/** The queries on recall's index. */
export class RecallDatabase {
  readonly store: Store;
  readonly #refreshNotes: () => void;

  constructor(store: Store, refreshNotes: () => void) {
    this.store = store;
    this.#refreshNotes = refreshNotes;
  }

  /** Runs `work` in a transaction that first indexes this worktree's notes, since worktrees share the index. */
  withOwnNotes<T>(work: () => T): T {
    return this.store.transaction(() => {
      this.#refreshNotes();
      return work();
    });
  }

  stampOf(segment: string): string | undefined {
    return this.store.get<{ stamp: string }>("SELECT stamp FROM shelves WHERE name = ?", segment)?.stamp;
  }

  segments(): SegmentRow[] {
    return this.store.all(
      "SELECT id, name, stamp, is_conversation AS isConversation, places, items, terms FROM shelves ORDER BY id",
    );
  }

  /** For each level of `COUNTS`, returns the keys of the items that contain the term about that often. */
  postings(term: string): number[][] {
    const sql = "SELECT json_group_array(rowid) AS keys FROM postings WHERE postings MATCH ?";
    return COUNTS.map((_, level) => this.#keys(sql, `"${termKey(term)}${level}"`));
  }

  itemCount(): number {
    return this.store.get<{ count: number }>("SELECT total(items) AS count FROM shelves")?.count ?? 0;
  }

  /** How many items have a term, and how many there are. */
  termFrequency(term: string): [having: number, all: number] {
    const sql =
      "SELECT count(*) AS some, (SELECT sum(items) FROM shelves) AS every FROM postings WHERE postings MATCH ?";
    const anyLevel = COUNTS.map((_, level) => `"${termKey(term)}${level}"`).join(" OR ");
    const { some = 0, every = 0 } = this.store.get<{ some: number; every: number }>(sql, anyLevel) ?? {};
    return [some, every];
  }

  /** Returns the keys of the items that match the filters, newest first. */
  keysMatching({ kind, branch, file, since, until }: RecallFilters): number[] {
    const isAboutFile = `EXISTS (SELECT 1 FROM (SELECT given ->> 'path' AS path, given FROM (SELECT ? AS given))
      WHERE instr(files, char(10) || path || char(10)) OR instr(files, char(10) || path || '/') OR instr(text, path)
        OR (kind = 'note' AND instr(given ->> 'ids', '"' || id || '"')))`;
    const { sql, values } = conditions({
      "? IN (kind, label)": kind,
      "branch = ?": branch,
      "at >= ?": since,
      "at < ?": until,
      [isAboutFile]: file && JSON.stringify(file),
    });
    const newestFirst = `SELECT key FROM items WHERE ${sql} ORDER BY at DESC, key DESC`;
    return this.#keys(`SELECT json_group_array(key) AS keys FROM (${newestFirst})`, ...values);
  }

  /** Returns the items in the order of the keys. */
  items(keys: number[]): KeyedItem[] {
    const items = this.#select(`key IN ${KEYS}`, JSON.stringify(keys));
    const byKey = new Map(items.map((item) => [item.key, item]));
    return keys.flatMap((key) => byKey.get(key) ?? []);
  }

  /** All hand-offs without their texts, newest first. */
  handoffs(): HandoffRow[] {
    const sql = `SELECT json_group_array(json_object('key', key, 'session', session, 'branch', branch, 'at', at, 'files', files)
      ORDER BY at DESC) AS keys FROM items WHERE kind = 'handoff'`;
    return this.#keys<Omit<HandoffRow, "files"> & { files: string }>(sql).map(withFileList);
  }

  /** Looks up an item by a key whose length bits are zero. */
  itemAt(key: number): KeyedItem | undefined {
    return this.#select("key BETWEEN ? AND ?", key, key + LENGTHS - 1)[0];
  }

  /** The item with that id, or the only one whose id starts that way. */
  find(id: string): KeyedItem | undefined {
    const [first, second] = this.#select("id >= ?1 AND id < ?1 || char(1114111) ORDER BY id LIMIT 2", id);
    return first?.id === id || (!second && first?.kind !== "message") ? first : undefined;
  }

  /** Returns an item with up to `count` neighbours from its segment on each side. */
  around(key: number, count: number): KeyedItem[] {
    const [from, to] = rangeOf(segmentOf(key));
    return [
      ...this.#select("key < ? AND key >= ? ORDER BY key DESC LIMIT ?", key, from, count).reverse(),
      ...this.#select("key BETWEEN ? AND ? ORDER BY key LIMIT ?", key, to, count + 1),
    ];
  }

  /**
   * Returns the digests of the texts to embed: notes and the like first, then messages, then commits. Very short texts
   * are left out, since their vectors are near to everything.
   */
  textDigests(): string[] {
    const sql =
      "SELECT json_group_array(meaning ORDER BY kind = 'commit', kind = 'message', at DESC) AS keys FROM items WHERE octet_length(text) >= 8";
    return [...new Set(this.#keys<string>(sql))];
  }

  textOfDigest(meaning: string): string {
    const sql = "SELECT concat_ws(char(10), text, details) AS text FROM items WHERE meaning = ?";
    return this.store.get<{ text: string }>(sql, meaning)?.text ?? "";
  }

  itemsWithDigests(textDigests: string[]): { key: number; meaning: string }[] {
    const sql = `SELECT key, meaning FROM items WHERE meaning IN ${KEYS}`;
    return this.store.all(sql, JSON.stringify(textDigests));
  }

  textDigestsOf(keys: number[]): string[] {
    const sql = `SELECT json_group_array(DISTINCT meaning) AS keys FROM items WHERE key IN ${KEYS}`;
    return this.#keys(sql, JSON.stringify(keys));
  }

  #select(where: string, ...values: SqlValue[]): KeyedItem[] {
    const rows = this.store.all<ItemRow>(`SELECT ${COLUMNS} FROM items WHERE ${where}`, ...values);
    return rows.map(withFileList);
  }

  /** Reads a list as one JSON value, which is much faster than reading it as rows. */
  #keys<Key = number>(sql: string, ...values: SqlValue[]): Key[] {
    return JSON.parse(this.store.get<{ keys: string }>(sql, ...values)?.keys ?? "[]");
  }
}
