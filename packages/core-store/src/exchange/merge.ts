// Merges one store into another. In any order and any number of times, stores that exchange end up the same.
import { correctedTime } from "../clock/correct.ts";
import type { SqlValue } from "../store/statement.ts";
import type { Store } from "../store/store.ts";
import { type MergeConflict, recordConflicts } from "./conflicts.ts";
import { fieldsOf, mergeRow, type RowState, withoutHistory } from "./merge-row.ts";
import { type RowChange, StoreTable } from "./store-table.ts";
import { type ExchangeTable, eachRow, insertRow, type TableRow, VERSIONS } from "./table.ts";

/** What a merge did to one table. */
export interface MergeCounts {
  found: number;
  added: number;
  changed: number;
  removed: number;
  /** Only present if there were any. */
  conflicts?: MergeConflict[];
}

interface TableMerge {
  table: ExchangeTable;
  from: StoreTable;
  into: StoreTable;
  counts: MergeCounts;
  keepsOwn: boolean;
  localColumns: (() => TableRow) | undefined;
}

/** Whether `row` beats `own`. On a tie a removal wins, and otherwise the row whose JSON sorts later. */
function isNewer(
  { table: { latest, derived = [] }, from, into }: TableMerge,
  key: SqlValue[],
  row: TableRow,
  own: TableRow | undefined,
): boolean {
  if (!latest) return !own;
  const stampOf = (side: StoreTable, it: TableRow | undefined): number =>
    latest === "changes" ? (side.change(key)?.at ?? (it ? 0 : -1)) : Number(it?.[latest.column] ?? -1);
  const stamp = stampOf(from, row);
  // A row that came from a fast clock before has been corrected here, and must not win again by its wrong time.
  const time = own && latest !== "changes" ? correctedTime(into.store, stamp) : stamp;
  const lead = time - stampOf(into, own);
  const text = (it: TableRow): string =>
    JSON.stringify(it, (name, value) => (derived.includes(name) ? undefined : value));
  return lead > 0 || (lead === 0 && time === stamp && own !== undefined && text(row) > text(own));
}

function writeRow(merge: TableMerge, key: SqlValue[], own: TableRow | undefined, row: TableRow): void {
  const { table, into, counts, localColumns } = merge;
  if (JSON.stringify(own) === JSON.stringify(row)) return;
  if (own) into.update(key, row);
  else insertRow(into.store, table.name, { ...localColumns?.(), ...row });
  table.after?.(into.store, row);
  counts[own ? "changed" : "added"]++;
}

/** Returns false if the row has no versioned fields, and so must be merged whole. */
function mergeByField(merge: TableMerge, key: SqlValue[]): boolean {
  const { table, from, into, counts, keepsOwn } = merge;
  const fields = fieldsOf(table, key);
  if (fields.length === 0) return false;
  const stateOf = (side: StoreTable): RowState => ({
    row: side.rows(key)[0],
    change: side.change(key),
    versions: side.versions(key),
  });
  const [own, other] = [stateOf(into), stateOf(from)];
  if (JSON.stringify(own) === JSON.stringify(other)) return true;
  const merged = mergeRow(table, fields, own, keepsOwn ? withoutHistory(other, fields) : other);
  if (merged.row) writeRow(merge, key, own.row, merged.row);
  else counts.removed += into.remove(key);
  into.saveChange(key, merged.change);
  into.saveVersions(key, merged.versions);
  for (const conflict of recordConflicts(into.store, table, key, merged)) {
    counts.conflicts ??= [];
    counts.conflicts.push(conflict);
  }
  return true;
}

function mergeRows(merge: TableMerge): void {
  const { table, from, into, counts, keepsOwn } = merge;
  const { parent, repeats, optional = [] } = table;
  const met = new Map<string, number>();
  eachRow(from.store, table, (row) => {
    counts.found++;
    if (parent && !into.store.get(`SELECT 1 FROM ${parent.table} WHERE id = ?`, row[parent.column] ?? null))
      return;
    const key = table.key.map((it) => row[it] ?? null);
    const place = repeats ? (met.get(JSON.stringify(key)) ?? 0) : 0;
    if (repeats) met.set(JSON.stringify(key), place + 1);
    const own = into.rows(key)[place];
    if (keepsOwn && (own || into.change(key))) return;
    if (mergeByField(merge, key)) return;
    const isTaken = keepsOwn || isNewer(merge, key, row, own);
    const [winner, loser] = isTaken ? [row, own] : [own, row];
    if (!winner || !(isTaken || optional.length > 0)) return;
    const change = (isTaken ? from : into).change(key);
    const filled = optional.map((column) => [column, winner[column] ?? loser?.[column] ?? null]);
    writeRow(merge, key, own, { ...winner, ...Object.fromEntries(filled) });
    into.saveChange(key, change);
  });
}

function mergeRemovals(merge: TableMerge): void {
  const { table, from, into, counts } = merge;
  const sql = "SELECT key, at, is_removed AS isRemoved FROM changes WHERE name = ? AND is_removed";
  for (const removal of from.store.all<RowChange & { key: string }>(sql, table.name)) {
    const key = JSON.parse(removal.key);
    if (mergeByField(merge, key) || removal.at < (into.change(key)?.at ?? 0)) continue;
    counts.removed += into.remove(key);
    into.saveChange(key, removal);
  }
}

/**
 * Merges the tables, whose parents must come before their children. A value that loses a conflict is kept in the log of
 * `into`. With `keepsOwn`, it only adds what `into` has never had.
 */
export function mergeStores(
  from: Store,
  into: Store,
  tables: ExchangeTable[],
  { keepsOwn = false } = {},
): Record<string, MergeCounts> {
  const all: Record<string, MergeCounts> = {};
  const mergeTable = (table: ExchangeTable): void => {
    const { name, parent, latest } = table;
    const counts = { found: 0, added: 0, changed: 0, removed: 0 };
    const total = from.get<{ n: number }>(`SELECT count(*) AS n FROM ${name}`)?.n ?? 0;
    const sides = { from: new StoreTable(from, table), into: new StoreTable(into, table) };
    const merge = { table, ...sides, counts, keepsOwn, localColumns: table.arriving?.(into, total) };
    if (latest === "changes" && !keepsOwn) mergeRemovals(merge);
    mergeRows(merge);
    // This reads the whole table, which a small merge into a large store cannot afford each time.
    if (parent && all[parent.table]?.removed)
      counts.removed += into.run(
        `DELETE FROM ${name} WHERE ${parent.column} NOT IN (SELECT id FROM ${parent.table})`,
      );
    all[name] = counts;
  };
  // Versions are merged with the rows that they belong to.
  const merged = tables.filter((table) => table !== VERSIONS);
  into.transaction(() => merged.forEach(mergeTable));
  return all;
}
