// The index of recall. It is a cache, in a file of its own: deleting it loses nothing.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { conditions, digest, ifExists, type Location, type Schema, Store } from "@lorepin/core-store";
import { tally, termKey } from "@lorepin/core-store/words";
import type { Item, Shelf } from "./item.ts";
import { COUNTS, keyOf, LENGTHS, rangeOf, withLength } from "./keys.ts";
import { termsIn } from "./terms.ts";

/** Raise it when the tables, items or terms change: the index is then built again instead of migrated. */
const VERSION = 1;

// FTS5 only keeps the lists of items by term. Its own ranking would look up every matching row.
const schema: Schema = {
  owner: "recall",
  migrations: [
    `CREATE TABLE shelves (
       id INTEGER PRIMARY KEY AUTOINCREMENT,
       name TEXT NOT NULL UNIQUE,
       stamp TEXT NOT NULL,
       is_conversation INTEGER NOT NULL,
       places INTEGER NOT NULL DEFAULT 0,
       items INTEGER NOT NULL DEFAULT 0,
       terms INTEGER NOT NULL DEFAULT 0
     ) STRICT;
     CREATE TABLE items (
       key INTEGER PRIMARY KEY,
       id TEXT NOT NULL,
       digest TEXT NOT NULL,
       meaning TEXT NOT NULL,
       terms INTEGER NOT NULL,
       kind TEXT NOT NULL,
       label TEXT NOT NULL,
       at INTEGER NOT NULL,
       branch TEXT,
       session TEXT,
       files TEXT NOT NULL,
       text TEXT NOT NULL,
       details TEXT NOT NULL
     ) STRICT;
     CREATE INDEX items_by_meaning ON items (meaning);
     CREATE INDEX items_by_id ON items (id);
     CREATE INDEX items_by_time ON items (at, kind, label, branch);
     CREATE VIRTUAL TABLE postings USING fts5(text, content='', contentless_delete=1, detail=none, tokenize=ascii);`,
  ],
};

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

/** A term's count is part of its token, so counts come with the lists and need no look at each row. */
function tokensOf(terms: string[]): string {
  return Array.from(
    tally(terms),
    ([term, count]) => termKey(term) + COUNTS.findLastIndex((least) => count >= least),
  ).join(" ");
}

export const recallFile = ({ dataDir }: Location): string => join(dataDir, `recall-${VERSION}.db`);

/** Removes the indexes of other versions, and with `andOwn` this version's too. */
export function removeRecallIndexes({ dataDir }: Location, andOwn: boolean): void {
  for (const name of ifExists(() => readdirSync(dataDir)) ?? []) {
    const version = name.match(/^recall-(\d+)\.db(?:-wal|-shm)?$/)?.[1];
    if (version && (andOwn || Number(version) !== VERSION)) rmSync(join(dataDir, name), { force: true });
  }
}

export class RecallDatabase {
  readonly store: Store;

  constructor(location: Location) {
    Store.create(recallFile(location));
    this.store = Store.open(recallFile(location));
    try {
      this.store.use(schema);
    } catch (error) {
      this.store.close();
      throw error;
    }
  }

  shelves(): ShelfRow[] {
    return this.store.all(
      "SELECT id, name, stamp, is_conversation AS isConversation, places, items, terms FROM shelves ORDER BY id",
    );
  }

  idsOn({ id }: ShelfRow): Set<string> {
    const rows = this.store.all<{ id: string }>(
      "SELECT id FROM items WHERE key BETWEEN ? AND ?",
      ...rangeOf(id),
    );
    return new Set(rows.map((row) => row.id));
  }

  /** Makes a shelf hold exactly these items. One that has changed keeps its place. */
  fill({ name, stamp, isConversation }: Shelf, items: (Item | string)[]): void {
    this.store.transaction(() => {
      const upsert = `INSERT INTO shelves (name, stamp, is_conversation) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET stamp = excluded.stamp RETURNING id, places`;
      const [shelf] = this.store.all<ShelfRow>(upsert, name, stamp, Number(isConversation === true)) as [
        ShelfRow,
      ];
      const sql = "SELECT id, key, digest FROM items WHERE key BETWEEN ? AND ?";
      const rows = this.store.all<{ id: string; key: number; digest: string }>(sql, ...rangeOf(shelf.id));
      const spare = new Map(rows.map((row) => [row.id, row]));
      for (const item of items) {
        const old = spare.get(typeof item === "string" ? item : item.id);
        if (old) spare.delete(old.id);
        const sum = digest(JSON.stringify(item));
        if (typeof item === "string" || old?.digest === sum) continue;
        if (old) this.#remove(old.key);
        this.#add(item, sum, old?.key ?? keyOf(shelf.id, shelf.places++));
      }
      for (const { key } of spare.values()) this.#remove(key);
      const count = `UPDATE shelves SET places = ?, (items, terms) =
        (SELECT count(*), coalesce(sum(terms), 0) FROM items WHERE key BETWEEN ? AND ?) WHERE id = ?`;
      this.store.run(count, shelf.places, ...rangeOf(shelf.id), shelf.id);
    });
  }

  drop({ id }: ShelfRow): void {
    this.store.transaction(() => {
      for (const { key } of this.store.all<{ key: number }>(
        "SELECT key FROM items WHERE key BETWEEN ? AND ?",
        ...rangeOf(id),
      ))
        this.#remove(key);
      this.store.run("DELETE FROM shelves WHERE id = ?", id);
    });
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

  /** The digests of all distinct texts: what people wrote down first, then the newest messages. */
  meanings(): string[] {
    const sql =
      "SELECT json_group_array(meaning ORDER BY kind = 'commit', kind = 'message', at DESC) AS keys FROM items";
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

  /** Leaves no byte of what was removed. */
  purge(): void {
    this.store.run("INSERT INTO postings (postings) VALUES ('optimize')");
    this.store.purge();
  }

  /** One JSON text crosses from SQLite far sooner than its rows. */
  #keys<Key = number>(sql: string, ...values: Parameters<Store["get"]>[1][]): Key[] {
    return JSON.parse(this.store.get<{ keys: string }>(sql, ...values)?.keys ?? "[]");
  }

  #add(
    { id, kind, label, at, branch, session, files, text, details }: Item,
    sum: string,
    place: number,
  ): void {
    const terms = termsIn(`${text}\n${details}`);
    const key = withLength(place, terms.length);
    const facts = [kind, label, Math.round(at), branch, session, `\n${files.join("\n")}\n`, text, details];
    const meaning = digest(`${text}\n${details}`);
    this.store.run(
      "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      key,
      id,
      sum,
      meaning,
      terms.length,
      ...facts,
    );
    this.store.run("INSERT INTO postings (rowid, text) VALUES (CAST(? AS INTEGER), ?)", key, tokensOf(terms));
  }

  #remove(key: number): void {
    this.store.run("DELETE FROM items WHERE key = ?", key);
    this.store.run("DELETE FROM postings WHERE rowid = CAST(? AS INTEGER)", key);
  }
}
