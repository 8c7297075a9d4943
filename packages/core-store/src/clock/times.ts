// Where a package's tables hold times, and how to read and replace those times.

import type { StoredTimes } from "../store/schema-types.ts";
import type { SqlValue } from "../store/statement.ts";
import type { Store } from "../store/store.ts";

/** A probe for the row that was added last, which needs no index. */
export const lastAdded = (table: string, column: string): string =>
  `SELECT ${column} FROM ${table} ORDER BY rowid DESC LIMIT 1`;

const TIME_KEY = /^(?:at|from|\w+At)$/;
const ISO_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** Replaces each time in a column's value. In JSON a time is a number or ISO text under `at`, `from` or `…At`. */
function mapTimes(value: SqlValue, map: (time: number, key?: string) => number): SqlValue {
  if (typeof value !== "string") return value === null ? null : map(value);
  let isChanged = false;
  const parsed = JSON.parse(value, (key, it) => {
    const isIso = typeof it === "string" && ISO_TIME.test(it);
    if (!TIME_KEY.test(key) || !(isIso || typeof it === "number")) return it;
    const time = isIso ? Date.parse(it) : Number(it);
    const mapped = Number.isNaN(time) ? time : map(time, key);
    if (Object.is(mapped, time)) return it;
    isChanged = true;
    return isIso ? new Date(mapped).toISOString() : mapped;
  });
  return isChanged ? JSON.stringify(parsed) : value;
}

export interface TimeCell {
  table: string;
  column: string;
  value: SqlValue;
}

/** Calls `visit` with every time in these columns, and returns the cells in which it returned true for one. */
export function findCells(
  store: Store,
  tables: StoredTimes["columns"],
  visit: (time: number) => boolean,
): TimeCell[] {
  const cells: TimeCell[] = [];
  for (const [table, columns] of Object.entries(tables ?? {}))
    for (const column of columns)
      store.each<{ value: SqlValue }>(`SELECT ${column} AS value FROM ${table}`, [], ({ value }) => {
        let isWanted = false;
        mapTimes(value, (time, key) => {
          // `from` only starts a period that was searched, so it does not show that anything happened then.
          isWanted = (key !== "from" && visit(time)) || isWanted;
          return time;
        });
        if (isWanted) cells.push({ table, column, value });
      });
  return cells;
}

/** Each column takes one statement, so a table without an index on it is read only once. */
export function rewriteCells(store: Store, cells: TimeCell[], plan: Map<number, number>, now: number): void {
  const [earliest = now] = plan.values();
  for (const group of Map.groupBy(cells, ({ table, column }) => `${table}.${column}`).values()) {
    const [{ table, column }] = group as [TimeCell];
    // Events are dated in whole seconds.
    const step = table === "events" ? 1000 : 1;
    const map = (time: number): number =>
      time > now ? Math.floor((plan.get(time) ?? earliest) / step) * step : time;
    const pairs = [...new Set(group.map(({ value }) => value))].map((value) => [value, mapTimes(value, map)]);
    store.run(
      `WITH pairs AS MATERIALIZED (SELECT value ->> 0 AS wrong, value ->> 1 AS corrected FROM json_each(?))
       UPDATE OR IGNORE ${table} SET ${column} = corrected FROM pairs WHERE ${column} = wrong`,
      JSON.stringify(pairs),
    );
  }
}
