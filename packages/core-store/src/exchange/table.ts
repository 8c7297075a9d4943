// How one table takes part in an export and in a merge.
import type { SqlValue, Store } from "../store.ts";

export type Row = Record<string, SqlValue>;

export interface Table {
  name: string;
  /** The columns that make a row the same one in every store. */
  key: string[];
  /** Several rows may have one key, and are told apart by their order. They are only ever added. */
  repeats?: true;
  /** Which of two versions wins: the one that `changes` has as later, or the one with more in this column. Else it never changes. */
  latest?: "changes" | { column: string };
  /** Columns that only mean something in this store. */
  local?: string[];
  json?: string[];
  /** The rows that take part, as SQL. */
  where?: string;
  /** Its rows go when the row with that id does. */
  parent?: { column: string; table: string };
  /** Local columns for the rows that come in, given how many that may be. */
  arriving?(store: Store, count: number): () => Row;
  /** Brings what is made from a row up to date. */
  after?(store: Store, row: Row): void;
}

export function columnsOf(store: Store, { name, local = [] }: Table): string[] {
  const all = store.all<{ name: string }>("SELECT name FROM pragma_table_info(?)", name);
  return all.map((it) => it.name).filter((it) => !local.includes(it));
}

/** In the order that they were written in, where the table keeps one. */
export function eachRow(store: Store, table: Table, visit: (row: Row) => void): void {
  const { name, key, where = "true" } = table;
  const hasNoOrder = store.get<{ wr: number }>("SELECT wr FROM pragma_table_list(?)", name)?.wr;
  store.each(
    `SELECT ${columnsOf(store, table)} FROM ${name} WHERE ${where} ORDER BY ${hasNoOrder ? key : "rowid"}`,
    [],
    visit,
  );
}

/** The names must be the table's own. */
export function insertRow(store: Store, name: string, row: Row): void {
  const columns = Object.keys(row);
  store.run(`INSERT INTO ${name} (${columns}) VALUES (${columns.map(() => "?")})`, ...Object.values(row));
}
