// An item is all that a store has under one key of one table. Machines send each other items.
import type { ExchangeTable, SqlValue, Store, TableRow } from "@lorepin/core-store";
import { insertRow, StoreTable } from "@lorepin/core-store/internal";

export interface Item {
  table: string;
  key: SqlValue[];
  /** Empty if it was removed. */
  rows: TableRow[];
  change?: ReturnType<StoreTable["change"]>;
  versions?: ReturnType<StoreTable["versions"]>;
  /** The table has one writer, who changed or deleted the row. */
  isEdit?: true;
}

/** Reads and writes the items of one table of one store. */
export class ItemTable {
  readonly table: ExchangeTable;
  readonly #rows: StoreTable;

  constructor(store: Store, table: ExchangeTable) {
    this.table = table;
    this.#rows = new StoreTable(store, table);
  }

  read(key: SqlValue[]): Item {
    const { name, byField } = this.table;
    const rows = this.#rows;
    return {
      table: name,
      key,
      rows: rows.rows(key),
      change: rows.change(key),
      versions: byField && rows.versions(key),
    };
  }

  /** Puts an item in place of what is under its key. A row that is there keeps its place in the table. */
  write({ key, rows, change, versions }: Item): void {
    const [own, [row]] = [this.#rows, rows];
    const count = own.rows(key).length;
    if (row && count === 1 && rows.length === 1) own.update(key, row);
    else {
      if (count > 0) own.remove(key);
      for (const it of rows) insertRow(own.store, this.table.name, it);
    }
    own.saveChange(key, change);
    if (versions) own.saveVersions(key, versions);
  }

  /** Whether another store has the same under that key, apart from the columns that each makes for itself. */
  isSameIn(other: ItemTable, key: SqlValue[]): boolean {
    const { derived = [] } = this.table;
    const [own, others] = [this, other].map((side) =>
      JSON.stringify(side.read(key), (name, value) => (derived.includes(name) ? undefined : value)),
    );
    return own === others;
  }
}

export const itemTablesOf = (store: Store, tables: ExchangeTable[]): Map<string, ItemTable> =>
  new Map(tables.map((table) => [table.name, new ItemTable(store, table)]));
