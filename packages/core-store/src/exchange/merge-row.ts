// Merges what two stores have under one key, field by field. It reads and writes no store.

import type { SqlValue } from "../store/statement.ts";
import type { FieldVersion, VersionedField } from "../tracking/versions.ts";
import { digest } from "../util/digest.ts";
import { valuesOf, withItems } from "./field-values.ts";
import { FieldMerge } from "./merge-field.ts";
import type { RowChange } from "./store-table.ts";
import type { ExchangeTable, TableRow } from "./table.ts";

export interface RowState {
  row: TableRow | undefined;
  change: RowChange | undefined;
  versions: FieldVersion[];
}

/** A value that lost a conflict. `row` holds it. */
export interface LostValue {
  field: VersionedField;
  version: string;
  row: TableRow;
}

export interface MergedRow extends RowState {
  /** The lost values that the own store did not know of. */
  losses: LostValue[];
  /** One store removed the row and the other edited it, which is new to the own store. */
  isRestored: boolean;
}

export const fieldsOf = ({ byField, key: columns }: ExchangeTable, key: SqlValue[]): VersionedField[] =>
  byField?.fields.filter(({ only }) => !only || key[columns.indexOf(only[0])] === only[1]) ?? [];

/** Makes versions for a row from another tool. Every machine makes the same ones, and any edit counts as later. */
export function withoutHistory({ row = {}, change }: RowState, fields: VersionedField[]): RowState {
  const versions = fields.map((field): FieldVersion => {
    const id = digest(JSON.stringify(valuesOf(field, row)));
    return { field: field.name, id, at: 0, kind: "legacy", size: 0, state: "current" };
  });
  return { row, change, versions };
}

const timeOf = ({ change }: RowState): number => change?.at ?? 0;

function laterFirst(a: RowState, b: RowState): [RowState, RowState] {
  const lead = timeOf(a) - timeOf(b);
  return lead > 0 || (lead === 0 && JSON.stringify(a.row ?? null) > JSON.stringify(b.row ?? null))
    ? [a, b]
    : [b, a];
}

/** Whether a version keeps its row despite a removal that did not see it. For a legacy value only the time can tell. */
const survivesRemoval = ({ kind, at }: FieldVersion, removal: RowState): boolean =>
  kind === "set" || kind === "append" || (kind === "legacy" && at > timeOf(removal));

export function mergeRow(
  table: ExchangeTable,
  fields: VersionedField[],
  own: RowState,
  other: RowState,
): MergedRow {
  const states = laterFirst(own, other);
  const merges = fields.map((field) => {
    const ofField = states.map(({ row, versions }) => ({
      row,
      versions: versions.filter((it) => it.field === field.name),
    }));
    return new FieldMerge(field, ofField);
  });
  const rows = states.map(({ row }) => row).filter((row) => row !== undefined);
  const removal = states.find(({ row, change }) => !row && change?.isRemoved);
  const stays =
    !removal ||
    merges.some(({ current }) => current.some(({ version }) => survivesRemoval(version, removal)));
  const [base] = rows;
  let [row, at] = [stays ? base : undefined, timeOf(states[0])];
  for (const merge of merges) {
    if (!row) merge.remove();
    const items = row && merge.resolve();
    if (row && items) row = withItems(merge.field, row, items);
  }
  // The combination is a change of its own, so that its other columns win in the next merge.
  if (row && row !== base) [row, at] = [table.byField?.combined?.(row, rows) ?? row, at + 1];

  const versions = merges.flatMap((merge) => merge.versions);
  const ownState = ({ field, id }: FieldVersion): string | undefined =>
    own.versions.find((it) => it.field === field && it.id === id)?.state;
  const losses = merges.flatMap(({ field, lost }) =>
    lost
      .filter(({ version }) => (ownState(version) ?? "current") === "current")
      .map(({ version, items }) => ({
        field,
        version: version.id,
        row: withItems(field, base ?? {}, items),
      })),
  );
  const isRestored = versions.some((it) => it.kind === "restored" && it.state === "current" && !ownState(it));
  return {
    row,
    change: (own.change || other.change) && { at, isRemoved: Number(!row) },
    versions,
    // The first field says what a removed row was.
    losses: row ? losses : losses.slice(0, 1),
    isRestored: isRestored && removal !== undefined,
  };
}
