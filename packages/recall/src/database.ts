// What the index of recall answers.

import type { Store } from "@lorepin/core-store";
import { conditions, termKey } from "@lorepin/core-store/internal";
import type { Item } from "./item.ts";
import { COUNTS, LENGTHS } from "./keys.ts";

const COLUMNS = "key, id, kind, label, at, branch, session, files, text, details";
const KEYS = "(SELECT value FROM json_each(?))";

export interface ShelfRow {
  id: number;
  name: string;
  stamp: string;
  isConversation: number;
  /** How many places were ever taken on it, and how many items and terms it has now. */
  places: number;
  items: number;
  terms: number;
}

export interface Filters {
  /** A kind, or a label. */
  kind?: string;
  branch?: string;
  /** A file or a folder, from the root, and the items that are about it under an earlier name. */
  file?: { path: string; ids: string[] };
  since?: number;
  until?: number;
}

export type KeyedItem = Item & { key: number };
type Row = Omit<KeyedItem, "files"> & { files: string };

const fromRow = (row: Row): KeyedItem => ({ ...row, files: row.files.split("\n").filter(Boolean) });

export class RecallDatabase {
  readonly store: Store;

  readonly #renew: () => void;

  constructor(store: Store, renew: () => void) {
    this.store = store;
    this.#renew = renew;
  }

  /** Worktrees share the index and differ in their notes. For as long as `work` takes, it has this one's and stays as it is. */
  holding<T>(work: () => T): T {
    return this.store.transaction(() => {
      this.#renew();
      return work();
    });
  }

  stampOf(shelf: string): string | undefined {
    return this.store.get<{ stamp: string }>("SELECT stamp FROM shelves WHERE name = ?", shelf)?.stamp;
  }

  shelves(): ShelfRow[] {
    return this.store.all(
      "SELECT id, name, stamp, is_conversation AS isConversation, places, items, terms FROM shelves ORDER BY id",
    );
  }

  /** For each of `COUNTS`, the keys of the items that have a term about that often. */
  postings(term: string): number[][] {
    const sql = "SELECT json_group_array(rowid) AS keys FROM postings WHERE postings MATCH ?";
    return COUNTS.map((_, level) => this.#keys(sql, `"${termKey(term)}${level}"`));
  }

  /** How many items have a term, and how many there are. */
  share(term: string): [having: number, all: number] {
    const sql =
      "SELECT count(*) AS some, (SELECT sum(items) FROM shelves) AS every FROM postings WHERE postings MATCH ?";
    const { some = 0, every = 0 } =
      this.store.get<{ some: number; every: number }>(
        sql,
        COUNTS.map((_, level) => `"${termKey(term)}${level}"`).join(" OR "),
      ) ?? {};
    return [some, every];
  }

  /** The keys of the items that pass, the newest first. */
  passing({ kind, branch, file, since, until }: Filters): number[] {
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
    const newestFirst = `SELECT key FROM items WHERE ${sql} ORDER BY at DESC`;
    return this.#keys(`SELECT json_group_array(key) AS keys FROM (${newestFirst})`, ...values);
  }

  /** In the order of the keys. */
  items(keys: number[]): KeyedItem[] {
    const sql = `SELECT ${COLUMNS} FROM items WHERE key IN ${KEYS}`;
    const byKey = new Map(
      this.store.all<Row>(sql, JSON.stringify(keys)).map((row) => [row.key, fromRow(row)]),
    );
    return keys.flatMap((key) => byKey.get(key) ?? []);
  }

  /** By a key without its length. */
  itemAt(key: number): KeyedItem | undefined {
    const row = this.store.get<Row>(
      `SELECT ${COLUMNS} FROM items WHERE key BETWEEN ? AND ?`,
      key,
      key + LENGTHS - 1,
    );
    return row && fromRow(row);
  }

  /** The item with that id, or the only one whose id starts that way. */
  find(id: string): KeyedItem | undefined {
    const sql = `SELECT ${COLUMNS} FROM items WHERE id >= ?1 AND id < ?1 || char(1114111) ORDER BY id LIMIT 2`;
    const [first, second] = this.store.all<Row>(sql, id).map(fromRow);
    return first?.id === id || (!second && first?.kind !== "message") ? first : undefined;
  }

  /** The item with those before and after it on its shelf. */
  around(key: number, [from, to]: [number, number], count: number): KeyedItem[] {
    const side = (where: string, order: string, bound: number): KeyedItem[] =>
      this.store
        .all<Row>(
          `SELECT ${COLUMNS} FROM items WHERE ${where} ORDER BY key ${order} LIMIT ?`,
          key,
          bound,
          count,
        )
        .map(fromRow);
    return [
      ...side("key < ? AND key >= ?", "DESC", from).reverse(),
      ...this.items([key]),
      ...side("key > ? AND key <= ?", "", to),
    ];
  }

  /** The digests of the distinct texts: what people wrote down first, then the newest messages. A few letters are near to anything. */
  meanings(): string[] {
    const sql =
      "SELECT json_group_array(meaning ORDER BY kind = 'commit', kind = 'message', at DESC) AS keys FROM items WHERE octet_length(text) >= 8";
    return [...new Set(this.#keys<string>(sql))];
  }

  textOfMeaning(meaning: string): string {
    const sql = "SELECT concat_ws(char(10), text, details) AS text FROM items WHERE meaning = ?";
    return this.store.get<{ text: string }>(sql, meaning)?.text ?? "";
  }

  withMeanings(meanings: string[]): { key: number; meaning: string }[] {
    return this.store.all(
      `SELECT key, meaning FROM items WHERE meaning IN ${KEYS}`,
      JSON.stringify(meanings),
    );
  }

  meaningsOf(keys: number[]): string[] {
    return this.#keys(
      `SELECT json_group_array(DISTINCT meaning) AS keys FROM items WHERE key IN ${KEYS}`,
      JSON.stringify(keys),
    );
  }

  /** One JSON text crosses from SQLite far sooner than its rows. */
  #keys<Key = number>(sql: string, ...values: Parameters<Store["get"]>[1][]): Key[] {
    return JSON.parse(this.store.get<{ keys: string }>(sql, ...values)?.keys ?? "[]");
  }
}
