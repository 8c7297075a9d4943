import type { OperationName, OutputOf, StandardFeature, views } from "@lorepin/sdk";

/** Any one of the features that the API is made from. */
type ApiFeature = StandardFeature | typeof views;

/** What the API offers. None of it starts an agent or a command, or changes a setting. */
const NAMES = [
  "project cards",
  "pulse",
  "timeline",
  "status",
  "usage show",
  "brief",
  "sessions",
  "focus",
  "branch-notes",
  "remember",
  "recall",
  "cues",
  "related",
  "why",
  "refs",
  "conversations list",
  "conversations show",
  "open-work list",
  "open-work drop",
  "open-work restore",
  "rules list",
  "rules add",
  "rules drop",
  "rules promote",
  "search",
  "outline",
  "read",
  "activity",
  "log",
  "todo list",
  "todo add",
  "todo update",
  "todo move",
  "todo undo",
  "todo claim",
  "todo done",
  "todo promote",
  "todo dismiss",
  "todo remove",
  "notes list",
  "notes show",
  "notes diff",
  "notes edit",
  "notes move",
  "notes remove",
  "notes restore",
  "notes undo",
  "forget",
  "notes confirm",
  "notes answer",
  "notes supersede",
  "notes pin",
  "notes unpin",
  "notes share",
  "notes unshare",
  "dispatch list",
  "dispatch show",
  "dispatch diff",
  "dispatch agents",
  "dispatch apply",
  "dispatch discard",
  "dispatch restore",
  "dispatch cancel",
  "dispatch retry",
  "dispatch remove",
  "protocol list",
  "protocol get",
  "automation list",
  "automation runs",
  "automation services",
  "automation resume",
  "usage prices",
  "telemetry status",
] as const satisfies OperationName<ApiFeature>[];

/** Two operations have a shorter name in the API. */
const SHORT_NAMES = { projects: "project cards", usage: "usage show" } as const;

/** The operations' names, by their names in the API. */
export const API_OPERATIONS = new Map<string, string>(
  NAMES.map((name) => [Object.entries(SHORT_NAMES).find(([, it]) => it === name)?.[0] ?? name, name]),
);

/** The data that each operation returns. The page outlines only files, so the type of a folder's outline is left out. */
export type ApiOutputs = {
  [Name in (typeof NAMES)[number]]: Exclude<OutputOf<ApiFeature, Name>, { folders: unknown }>;
} & {
  [Name in keyof typeof SHORT_NAMES]: OutputOf<ApiFeature, (typeof SHORT_NAMES)[Name]>;
};
