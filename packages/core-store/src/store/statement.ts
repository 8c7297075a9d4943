// SQL statements and their values.
import type { DatabaseSync, StatementSync } from "node:sqlite";

/** A value that a statement takes or returns. */
export type SqlValue = string | number | null;

/** Joins the conditions that have a value, for a WHERE clause. Each holds one `?`. */
export function conditions(all: Record<string, SqlValue | undefined>): { sql: string; values: SqlValue[] } {
  const given = Object.entries(all).filter((pair): pair is [string, SqlValue] => pair[1] !== undefined);
  return { sql: given.map(([sql]) => sql).join(" AND ") || "true", values: given.map(([, value]) => value) };
}

/** A prepared statement with plain `?` parameters only. */
export interface Statement {
  prepared: StatementSync;
  /** Puts the caller's values in the order of the parameters, and repeats those that are used twice. */
  arrange<Value>(values: Value[]): Value[];
}

/**
 * Prepares SQL whose parameters may be numbered, such as `?1`. They are rewritten, since Node cannot bind a list of values
 * to them before 22.20 and 24.7. As in SQLite, a plain `?` takes the number after the highest so far.
 */
export function prepareStatement(db: DatabaseSync, sql: string): Statement {
  if (!/\?\d/.test(sql)) return { prepared: db.prepare(sql), arrange: (values) => values };
  const numbers: number[] = [];
  const plain = sql.replace(/'[^']*'|\?(\d*)/g, (text, digits: string | undefined) => {
    if (digits === undefined) return text;
    numbers.push(Number(digits) || Math.max(0, ...numbers) + 1);
    return "?";
  });
  return {
    prepared: db.prepare(plain),
    arrange: <Value>(values: Value[]) => numbers.map((number) => values[number - 1] as Value),
  };
}
