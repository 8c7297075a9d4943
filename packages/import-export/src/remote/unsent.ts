// Triggers list the rows that change, so that a sync costs as much as the change, however large the store is.
import type { ExchangeTable, Store } from "@lorepin/core-store";
import { columnsOf, VERSIONS } from "@lorepin/core-store/internal";

/** The tables that go through a remote. A row's versions travel with the row. */
export const sentTables = (tables: ExchangeTable[]): ExchangeTable[] =>
  tables.filter((table) => table !== VERSIONS && !table.remote?.isLeftOut);

const keySql = ({ key }: ExchangeTable, row = ""): string => `json_array(${key.map((it) => row + it)})`;

const markSql = (name: string, key: string, isEdit = false): string =>
  `INSERT INTO unsent (name, key, is_edit) VALUES (${name}, ${key}, ${Number(isEdit)})
   ON CONFLICT DO UPDATE SET is_sending = 0, is_edit = is_edit OR excluded.is_edit;`;

const triggerSql = (table: string, event: string, body: string, when = "true"): string =>
  `CREATE TRIGGER unsent_${table}_${event.toLowerCase()} AFTER ${event} ON ${table} WHEN ${when} BEGIN ${body} END`;

function triggersOf(store: Store, table: ExchangeTable): string[] {
  const { name, latest, derived = [], remote } = table;
  const mark = (row: string, isEdit?: boolean): string => markSql(`'${name}'`, keySql(table, row), isEdit);
  const onInsert = triggerSql(name, "INSERT", mark("new."));
  if (latest === "changes") return [onInsert];
  const columns = columnsOf(store, table).filter((it) => !derived.includes(it));
  const isChanged = `(${columns.map((it) => `old.${it}`)}) IS NOT (${columns.map((it) => `new.${it}`)})`;
  // A key may name a forgotten file or branch, so it goes with its row unless the removal is to be sent.
  const onDelete = remote?.hasOneWriter
    ? mark("old.", true)
    : `DELETE FROM unsent WHERE name = '${name}' AND key = ${keySql(table, "old.")};`;
  return [
    onInsert,
    triggerSql(name, "UPDATE", mark("new.", remote?.hasOneWriter), isChanged),
    triggerSql(name, "DELETE", onDelete),
  ];
}

/** The tables that note their updates and removals in `changes` need no more triggers of their own. */
function changeTriggers(tables: ExchangeTable[]): string[] {
  const names = tables.filter(({ latest }) => latest === "changes").map(({ name }) => `'${name}'`);
  const mark = markSql("new.name", "new.key");
  return ["INSERT", "UPDATE"].map((event) => triggerSql("changes", event, mark, `new.name IN (${names})`));
}

const existingTriggers = (store: Store): { name: string; sql: string }[] =>
  store.all("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND name GLOB 'unsent_*'");

/** Lists all of a table's rows, and its removals, as unsent. */
export function markAllUnsent(store: Store, table: ExchangeTable): void {
  const { name, where = "true" } = table;
  const hasNoOrder = store.get<{ wr: number }>("SELECT wr FROM pragma_table_list(?)", name)?.wr;
  const insert = "INSERT OR IGNORE INTO unsent (name, key)";
  // The other machines number the rows in the order that they arrive in.
  const order = hasNoOrder ? "" : "ORDER BY rowid";
  store.run(`${insert} SELECT ?, ${keySql(table)} FROM ${name} WHERE ${where} ${order}`, name);
  store.run(`${insert} SELECT name, key FROM changes WHERE name = ? AND is_removed`, name);
}

/** Makes the triggers. A table that had none, or other ones before an upgrade, has all its rows listed. */
export function trackUnsent(store: Store, tables: ExchangeTable[]): void {
  store.transaction(() => {
    const existing = existingTriggers(store);
    const isMissing = (sql: string): boolean => !existing.some((it) => it.sql === sql);
    const byTable = new Map(tables.map((table) => [table, triggersOf(store, table)]));
    const wanted = [...[...byTable.values()].flat(), ...changeTriggers(tables)];
    for (const { name, sql } of existing) if (!wanted.includes(sql)) store.run(`DROP TRIGGER ${name}`);
    for (const sql of wanted.filter(isMissing)) store.run(sql);
    for (const [table, triggers] of byTable) if (triggers.some(isMissing)) markAllUnsent(store, table);
  });
}

export function stopTracking(store: Store): void {
  store.transaction(() => {
    for (const { name } of existingTriggers(store)) store.run(`DROP TRIGGER ${name}`);
    store.run("DELETE FROM unsent");
  });
}

/** The keys of a table's rows that are not to be sent yet. */
export function waitingKeys(store: Store, table: ExchangeTable): string[] {
  const { name, remote } = table;
  if (!remote?.waiting) return [];
  const rows = store.all<{ key: string }>(
    `SELECT ${keySql(table)} AS key FROM ${name} WHERE ${remote.waiting}`,
  );
  return rows.map(({ key }) => key);
}
