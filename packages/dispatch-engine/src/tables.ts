import type { ExchangeTable } from "@lorepin/core-store";
import { describePriority } from "@lorepin/project-state/internal";
import { PROTOCOL_FIELDS, TASK_FIELDS } from "./schema.ts";

export const tables: ExchangeTable[] = [
  {
    name: "dispatches",
    label: "Dispatches",
    key: ["id"],
    latest: "changes",
    local: ["seq"],
    json: ["details"],
    byField: {
      noun: "task",
      fields: TASK_FIELDS.fields,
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
  },
  {
    name: "dispatch_steps",
    key: ["run", "at", "kind", "tool"],
    repeats: true,
    local: ["seq"],
    parent: { column: "run", table: "dispatch_runs" },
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
