// Merges one store into another. In any order and any number of times, two stores end up the same.
import type { SqlValue, Store } from "../store.ts";
import { columnsOf, eachRow, insertRow, type Row, type Table } from "./table.ts";

export interface Counts {
  found: number;
  added: number;
  changed: number;
  removed: number;
}

interface Change {
  at: number;
  isRemoved: number;
}

/** One table of one store. */
class Side {
  readonly store: Store;
  readonly #table: Table;
  readonly #match: string;
  readonly #columns: string[];

  constructor(store: Store, table: Table) {
    this.store = store;
    this.#table = table;
    this.#match = table.key.map((it) => `${it} IS ?`).join(" AND ");
    this.#columns = columnsOf(store, table);
  }

  rows(key: SqlValue[]): Row[] {
    return this.store.all(`SELECT ${this.#columns} FROM ${this.#table.name} WHERE ${this.#match}`, ...key);
  }

  change(key: SqlValue[]): Change | undefined {
    const sql = "SELECT at, is_removed AS isRemoved FROM changes WHERE name = ? AND key = json(?)";
    return this.#table.latest === "changes"
      ? this.store.get(sql, this.#table.name, JSON.stringify(key))
      : undefined;
  }

  /** In place of what the triggers have just noted: it is the other store's change, made then. */
  noteChange(key: SqlValue[], change: Change | undefined): void {
    const row = [this.#table.name, JSON.stringify(key)];
    if (change)
      this.store.run(
        "INSERT OR REPLACE INTO changes VALUES (?, json(?), ?, ?)",
        ...row,
        change.at,
        change.isRemoved,
      );
    else if (this.#table.latest === "changes")
      this.store.run("DELETE FROM changes WHERE name = ? AND key = json(?)", ...row);
  }

  update(key: SqlValue[], row: Row): void {
    const sql = `UPDATE ${this.#table.name} SET ${this.#columns.map((it) => `${it} = ?`)} WHERE ${this.#match}`;
    this.store.run(sql, ...this.#columns.map((it) => row[it] ?? null), ...key);
  }

  remove(key: SqlValue[]): number {
    return this.store.run(`DELETE FROM ${this.#table.name} WHERE ${this.#match}`, ...key);
  }
}

interface Merge {
  table: Table;
  from: Side;
  into: Side;
  counts: Counts;
  keepsOwn: boolean;
}

/** At one and the same time, a removal wins, and else whichever comes later in the alphabet. */
function isNewer(
  { table: { latest }, from, into }: Merge,
  key: SqlValue[],
  row: Row,
  own: Row | undefined,
): boolean {
  if (!latest) return !own;
  const timeOf = (side: Side, it: Row | undefined): number =>
    latest === "changes" ? (side.change(key)?.at ?? (it ? 0 : -1)) : Number(it?.[latest.column] ?? -1);
  const lead = timeOf(from, row) - timeOf(into, own);
  return lead > 0 || (lead === 0 && own !== undefined && JSON.stringify(row) > JSON.stringify(own));
}

function mergeRows(merge: Merge): void {
  const { table, from, into, counts, keepsOwn } = merge;
  const { name, parent, repeats } = table;
  const total = from.store.get<{ n: number }>(`SELECT count(*) AS n FROM ${name}`)?.n ?? 0;
  const localColumns = table.arriving?.(into.store, total);
  const met = new Map<string, number>();
  eachRow(from.store, table, (row) => {
    counts.found++;
    if (parent && !into.store.get(`SELECT 1 FROM ${parent.table} WHERE id = ?`, row[parent.column] ?? null))
      return;
    const key = table.key.map((it) => row[it] ?? null);
    const place = repeats ? (met.get(JSON.stringify(key)) ?? 0) : 0;
    if (repeats) met.set(JSON.stringify(key), place + 1);
    const own = into.rows(key)[place];
    if (keepsOwn ? own || into.change(key) : !isNewer(merge, key, row, own)) return;
    if (JSON.stringify(own) !== JSON.stringify(row)) {
      if (own) into.update(key, row);
      else insertRow(into.store, name, { ...localColumns?.(), ...row });
      table.after?.(into.store, row);
      counts[own ? "changed" : "added"]++;
    }
    into.noteChange(key, from.change(key));
  });
}

function mergeRemovals({ table, from, into, counts }: Merge): void {
  const sql = "SELECT key, at, is_removed AS isRemoved FROM changes WHERE name = ? AND is_removed";
  for (const removal of from.store.all<Change & { key: string }>(sql, table.name)) {
    const key = JSON.parse(removal.key);
    if (removal.at < (into.change(key)?.at ?? 0)) continue;
    counts.removed += into.remove(key);
    into.noteChange(key, removal);
  }
}

/** Parents must come before their children. With `keepsOwn`, it only adds what `into` has never had. */
export function mergeStores(
  from: Store,
  into: Store,
  tables: Table[],
  { keepsOwn = false } = {},
): Record<string, Counts> {
  const mergeTable = (table: Table): [string, Counts] => {
    const { name, parent, latest } = table;
    const counts = { found: 0, added: 0, changed: 0, removed: 0 };
    const merge = { table, from: new Side(from, table), into: new Side(into, table), counts, keepsOwn };
    if (latest === "changes" && !keepsOwn) mergeRemovals(merge);
    mergeRows(merge);
    if (parent)
      counts.removed += into.run(
        `DELETE FROM ${name} WHERE ${parent.column} NOT IN (SELECT id FROM ${parent.table})`,
      );
    return [name, counts];
  };
  return into.transaction(() => Object.fromEntries(tables.map(mergeTable)));
}
