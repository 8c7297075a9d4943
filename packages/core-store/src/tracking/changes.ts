// Two stores can only be merged if each knows when a row last changed or was deleted. Triggers record that.

const CHANGES = `CREATE TABLE IF NOT EXISTS changes (
  name TEXT NOT NULL,
  key TEXT NOT NULL,
  at INTEGER NOT NULL,
  is_removed INTEGER NOT NULL,
  PRIMARY KEY (name, key)
) STRICT, WITHOUT ROWID;`;

type WriteStatement = "INSERT" | "UPDATE" | "DELETE";

interface TrackingOptions {
  on?: WriteStatement[];
  /** Which rows, with `row` for the row. */
  only?: string;
}

/**
 * Returns the migration that starts to track a table's changes, so its SQL for the same arguments must never change. A
 * change always counts as later than the one before it, whatever the clock of the machine that made that one.
 */
export function tracked(
  table: string,
  key: string[],
  { on = ["INSERT", "UPDATE", "DELETE"], only = "true" }: TrackingOptions = {},
): string {
  const record = (row: "old" | "new"): string =>
    `INSERT INTO changes SELECT '${table}', json_array(${key.map((it) => `${row}.${it}`)}),
       CAST(unixepoch('subsec') * 1000 AS INTEGER), ${Number(row === "old")} WHERE ${only.replaceAll("row.", `${row}.`)}
     ON CONFLICT DO UPDATE SET at = max(excluded.at, at + 1), is_removed = excluded.is_removed;`;
  // An update may give the row another key.
  const bodies = { INSERT: record("new"), UPDATE: record("old") + record("new"), DELETE: record("old") };
  const trigger = (event: WriteStatement): string =>
    `CREATE TRIGGER IF NOT EXISTS ${table}_${event.toLowerCase()} AFTER ${event} ON ${table} BEGIN ${bodies[event]} END;`;
  return CHANGES + on.map(trigger).join("\n");
}
