import type { SqlValue } from "../store/statement.ts";
import type { Store } from "../store/store.ts";
import type { VersionedField } from "../tracking/versions.ts";

/** A row's values, by column. */
export type TableRow = Record<string, SqlValue>;

/** How the rows of a `versioned` table are merged field by field. */
export interface FieldRules {
  /** What a row is to the user, such as "todo". The first column of its key names it. */
  noun: string;
  fields: VersionedField[];
  /** Words for a field's values, by the field's name. Values with the same words are no conflict. */
  describe?: Record<string, (values: unknown[]) => string>;
  /** Updates the other columns of a row whose fields were taken from both of `sources`. */
  combined?(row: TableRow, sources: TableRow[]): TableRow;
  /** Receives the row as it would be with a value that has lost a conflict. */
  lost?(store: Store, row: TableRow): void;
}

/** How a table is sent through a remote, where that differs from an export. */
export interface RemoteRules {
  /** The rows are about one machine, and are not sent. */
  isLeftOut?: true;
  /** The rows that are not sent yet, as SQL. */
  waiting?: string;
  /** Only one store changes each row. So a row that it has changed or deleted there is changed or deleted everywhere. */
  hasOneWriter?: true;
  /** Runs before each send, after the other stores' rows were merged. */
  beforeSend?(store: Store): void;
}

/** How a table is exported and merged. */
export interface ExchangeTable {
  name: string;
  /** What an import's report calls its rows. Without one, they are not listed. */
  label?: string;
  /** The columns that make a row the same one in every store. */
  key: string[];
  /** Several rows may have one key, and are told apart by their order. They are only ever added. */
  repeats?: true;
  /**
   * Which version of a row wins: the later one in `changes`, or the greater in this column. Without it, rows never
   * change.
   */
  latest?: "changes" | { column: string };
  /** With `latest: "changes"`, which then only settles the columns that belong to no field. */
  byField?: FieldRules;
  /** Columns that a store may not know. A null there is filled from the other side, whichever is later. */
  optional?: string[];
  /** Columns that are made again after an import, so that a difference in them alone changes nothing. */
  derived?: string[];
  /** Columns that only mean something in this store. */
  local?: string[];
  json?: string[];
  /** The rows that take part, as SQL. */
  where?: string;
  /** A row is deleted when the parent's row with that id is. */
  parent?: { column: string; table: string };
  /** Returns a function that makes the local columns of each imported row. `count` is the most rows that can come. */
  arriving?(store: Store, count: number): () => TableRow;
  /** Runs after a row was written, to update what is derived from it. */
  after?(store: Store, row: TableRow): void;
  remote?: RemoteRules;
}

/** An export lists this table before the rows, or importing those would make the triggers invent versions. */
export const VERSIONS: ExchangeTable = { name: "versions", key: ["name", "key", "field", "id"] };

/** A table's columns, without the local ones. */
export function columnsOf(store: Store, { name, local = [] }: ExchangeTable): string[] {
  const all = store.all<{ name: string }>("SELECT name FROM pragma_table_info(?)", name);
  return all.map((it) => it.name).filter((it) => !local.includes(it));
}

/** Visits a table's rows in the order of their insertion, or by key if the table has no rowid. */
export function eachRow(store: Store, table: ExchangeTable, visit: (row: TableRow) => void): void {
  const { name, key, where = "true" } = table;
  const hasNoOrder = store.get<{ wr: number }>("SELECT wr FROM pragma_table_list(?)", name)?.wr;
  const order = hasNoOrder ? key : "rowid";
  store.each(`SELECT ${columnsOf(store, table)} FROM ${name} WHERE ${where} ORDER BY ${order}`, [], visit);
}

/** Inserts a row. The names of the table and its columns go into the SQL, so they must be checked already. */
export function insertRow(store: Store, name: string, row: TableRow): void {
  const columns = Object.keys(row);
  store.run(`INSERT INTO ${name} (${columns}) VALUES (${columns.map(() => "?")})`, ...Object.values(row));
}

/** A row with a later `updated_at`, so that what is derived from it is made again. */
export const withLaterUpdate = (row: TableRow): TableRow => ({
  ...row,
  updated_at: Number(row.updated_at) + 1,
});
