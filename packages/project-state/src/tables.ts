import type { ExchangeTable } from "@lorepin/core-store";
import { withLaterUpdate } from "@lorepin/core-store/internal";
import { BRANCH_TEXT_FIELDS, PROFILE_FIELDS, TODO_FIELDS, TODO_POSITION } from "./schema.ts";
import { PRIORITIES } from "./todo.ts";

/** Turns a stored priority into its name, for the report of a merge conflict. */
export const describePriority = ([place]: unknown[]): string => PRIORITIES[Number(place)] ?? String(place);
const jsonText = ([json]: unknown[]): string => JSON.parse(String(json)) ?? "";

export const tables: ExchangeTable[] = [
  {
    name: "todos",
    label: "Todos",
    key: ["id"],
    latest: "changes",
    local: ["seq"],
    json: ["tags"],
    byField: {
      noun: "todo",
      fields: [...TODO_FIELDS.fields, TODO_POSITION],
      describe: {
        priority: describePriority,
        // If both sides moved a todo, the later move wins, and that is not worth a report.
        position: () => "moved",
        status: ([status, by]) => (by ? `${status} by ${by}` : String(status)),
      },
      combined: withLaterUpdate,
    },
  },
  {
    name: "branch_texts",
    label: "Focus and branch notes",
    key: ["branch", "kind"],
    latest: "changes",
    byField: { noun: "branch", fields: BRANCH_TEXT_FIELDS.fields },
  },
  {
    name: "profile",
    label: "Project details",
    key: ["field"],
    latest: "changes",
    json: ["value"],
    byField: {
      noun: "project",
      fields: PROFILE_FIELDS.fields,
      describe: { name: jsonText, description: jsonText, stage: jsonText },
    },
  },
];
