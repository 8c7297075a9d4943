// A value that loses a conflict is kept as an event in the log, and so reaches the other stores too.

import type { SqlValue } from "../store/statement.ts";
import type { Store } from "../store/store.ts";
import type { VersionedField } from "../tracking/versions.ts";
import { digest } from "../util/digest.ts";
import { valuesOf } from "./field-values.ts";
import type { MergedRow } from "./merge-row.ts";
import type { ExchangeTable, FieldRules, TableRow } from "./table.ts";

/** A field that two stores changed differently, as a merge reports it. */
export interface MergeConflict {
  /** Such as "todo". */
  kind: string;
  id: string;
  /** Null, as `kept` and `lost` are, if an edit has won over a removal. */
  field: string | null;
  /** Null if the row was removed. */
  kept: string | null;
  lost: string | null;
}

/** The event's position is below 1, like an imported event's, so that it triggers no automation. */
const INSERT_CONFLICT = `INSERT INTO events (seq, id, at, type, message, source, data)
  SELECT (SELECT min(0, ifnull(min(seq), 0)) - 1 FROM events), ?1, unixepoch() * 1000, 'conflict', ?2, 'lorepin', ?3
  WHERE NOT EXISTS (SELECT 1 FROM changes WHERE name = 'events' AND key = json_array(?1))
  ON CONFLICT (id) DO NOTHING`;

function describe(rules: FieldRules, field: VersionedField, row: TableRow): string {
  const values = valuesOf(field, row);
  const present = values.flat().filter((it) => it !== null);
  return rules.describe?.[field.name]?.(values) ?? present.join(", ");
}

/** Writes the losing values into the log, and returns the conflicts for a report. */
export function recordConflicts(
  store: Store,
  table: ExchangeTable,
  key: SqlValue[],
  merged: MergedRow,
): MergeConflict[] {
  const rules = table.byField as FieldRules;
  const [kind, id] = [rules.noun, String(key[0])];
  const conflicts: MergeConflict[] = merged.isRestored
    ? [{ kind, id, field: null, kept: null, lost: null }]
    : [];
  for (const { field, version, row } of merged.losses) {
    const kept = merged.row ? describe(rules, field, merged.row) : null;
    const lost = describe(rules, field, row);
    if (kept === lost) continue;
    store.run(
      INSERT_CONFLICT,
      `conflict-${digest(JSON.stringify([table.name, key, field.name, version]))}`,
      `${kind} ${id}, ${field.name} was: ${lost || "(empty)"}`,
      JSON.stringify({ subject: id, kind, field: field.name }),
    );
    rules.lost?.(store, row);
    conflicts.push({ kind, id, field: field.name, kept, lost });
  }
  return conflicts;
}
