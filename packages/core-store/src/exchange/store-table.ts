import type { SqlValue } from "../store/statement.ts";
import type { Store } from "../store/store.ts";
import type { FieldVersion } from "../tracking/versions.ts";
import { columnsOf, type ExchangeTable, type TableRow } from "./table.ts";

export interface RowChange {
  at: number;
  isRemoved: number;
}

/** Reads and writes one table of one store by key, with the history that a merge needs. */
export class StoreTable {
  readonly store: Store;
  readonly #table: ExchangeTable;
  readonly #match: string;
  readonly #columns: string[];
  readonly #select: string;

  constructor(store: Store, table: ExchangeTable) {
    this.store = store;
    this.#table = table;
    this.#match = table.key.map((it) => `${it} IS ?`).join(" AND ");
    this.#columns = columnsOf(store, table);
    this.#select = `SELECT ${this.#columns} FROM ${table.name} WHERE ${this.#match} AND (${table.where ?? "true"})`;
  }

  rows(key: SqlValue[]): TableRow[] {
    return this.store.all(this.#select, ...key);
  }

  change(key: SqlValue[]): RowChange | undefined {
    const sql = "SELECT at, is_removed AS isRemoved FROM changes WHERE name = ? AND key = json(?)";
    return this.#table.latest === "changes"
      ? this.store.get(sql, this.#table.name, JSON.stringify(key))
      : undefined;
  }

  /** Replaces the change that the triggers have just recorded, since it was made earlier, in the other store. */
  saveChange(key: SqlValue[], change: RowChange | undefined): void {
    const row = [this.#table.name, JSON.stringify(key)];
    const sql = "INSERT OR REPLACE INTO changes VALUES (?, json(?), ?, ?)";
    if (change) this.store.run(sql, ...row, change.at, change.isRemoved);
    else if (this.#table.latest === "changes")
      this.store.run("DELETE FROM changes WHERE name = ? AND key = json(?)", ...row);
  }

  versions(key: SqlValue[]): FieldVersion[] {
    const sql = `SELECT field, id, at, kind, size, state FROM versions WHERE name = ? AND key = json(?)
      ORDER BY field, id`;
    return this.store.all(sql, this.#table.name, JSON.stringify(key));
  }

  /** Replaces the versions that the triggers have just recorded. */
  saveVersions(key: SqlValue[], versions: FieldVersion[]): void {
    const row = [this.#table.name, JSON.stringify(key)];
    this.store.run("DELETE FROM versions WHERE name = ? AND key = json(?)", ...row);
    const sql = "INSERT INTO versions VALUES (?, json(?), ?, ?, ?, ?, ?, ?)";
    for (const { field, id, at, kind, size, state } of versions)
      this.store.run(sql, ...row, field, id, at, kind, size, state);
  }

  update(key: SqlValue[], row: TableRow): void {
    const sql = `UPDATE ${this.#table.name} SET ${this.#columns.map((it) => `${it} = ?`)} WHERE ${this.#match}`;
    this.store.run(sql, ...this.#columns.map((it) => row[it] ?? null), ...key);
  }

  remove(key: SqlValue[]): number {
    return this.store.run(`DELETE FROM ${this.#table.name} WHERE ${this.#match}`, ...key);
  }
}
