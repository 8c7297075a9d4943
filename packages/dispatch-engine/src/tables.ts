import { hostname } from "node:os";
import type { ExchangeTable, Store, TableRow } from "@lorepin/core-store";
import { describePriority } from "@lorepin/project-state/internal";
import { IS_OWN } from "./queue/rows.ts";
import { PROTOCOL_FIELDS, TASK_FIELDS } from "./schema.ts";

/** A task's owner changes only when it is queued again, so the two are merged as one field. */
const taskFields = TASK_FIELDS.fields.map((field) =>
  field.name === "status" ? { ...field, paths: [...(field.paths ?? []), "owner", "owner_host"] } : field,
);

/** Marks new tasks as this store's before other stores see them, so that no other runs them. */
function claimNewTasks(store: Store): void {
  const sql = "UPDATE dispatches SET owner = (SELECT id FROM identity), owner_host = ? WHERE owner ISNULL";
  store.run(sql, hostname());
}

/** Stops the run of a task that another store has cancelled or taken over. */
function endCancelledRun(store: Store, { id = null }: TableRow): void {
  const sql = `UPDATE dispatch_runs SET ended_at = ?1, lease_until = NULL, outcome = 'cancelled'
    WHERE dispatch = ?2 AND ended_at ISNULL
    AND EXISTS (SELECT 1 FROM dispatches WHERE id = ?2 AND (status = 'cancelled' OR NOT ${IS_OWN}))`;
  store.run(sql, Date.now(), id);
}

export const tables: ExchangeTable[] = [
  {
    name: "dispatches",
    label: "Dispatches",
    key: ["id"],
    latest: "changes",
    local: ["seq"],
    json: ["details"],
    after: endCancelledRun,
    remote: { beforeSend: claimNewTasks },
    byField: {
      noun: "task",
      fields: taskFields,
      describe: { priority: describePriority, status: ([status]) => String(status) },
    },
  },
  {
    name: "dispatch_runs",
    key: ["id"],
    latest: "changes",
    local: ["runner"],
    json: ["report"],
    parent: { column: "dispatch", table: "dispatches" },
    // Another machine would see the lease of an open run lapse, and queue its task again.
    remote: { waiting: "ended_at ISNULL" },
  },
  {
    name: "dispatch_steps",
    key: ["run", "at", "kind", "tool"],
    repeats: true,
    local: ["seq"],
    parent: { column: "run", table: "dispatch_runs" },
    remote: { waiting: "run IN (SELECT id FROM dispatch_runs WHERE ended_at ISNULL)" },
  },
  {
    name: "protocols",
    label: "Protocols",
    key: ["id"],
    latest: "changes",
    byField: {
      noun: "protocol",
      fields: PROTOCOL_FIELDS.fields,
      describe: { deprecation: ([at, by]) => (by ? `superseded by ${by}` : at ? "deprecated" : "in use") },
    },
  },
  { name: "protocol_scopes", key: ["protocol", "task_type", "pair"], latest: "changes" },
  { name: "protocol_uses", label: "Uses of protocols", key: ["protocol", "run"] },
  { name: "ablations", key: ["id"], latest: "changes" },
  { name: "ablation_trials", key: ["ablation", "key"], latest: "changes", json: ["data"] },
];
