// The event types that git or Lorepin writes. Anyone can log any word, so the source decides what an event counts as.

/** Who wrote an event: the `log` operation, git, a client's hook, an automation, or another of Lorepin's commands. */
export type EventSource = "log" | "git" | "hook" | "automation" | "lorepin";

/** The event types that are reserved for each source. */
export const OWN_EVENT_TYPES: Partial<Record<EventSource, string[]>> = {
  git: ["commit", "amend", "merge", "rebase", "branch_switch", "push", "stash", "version"],
  hook: ["session_start", "session_end"],
  lorepin: [
    ...["focus", "stage", "todo_done", "goodbye", "pause", "resume", "conflict", "old_focus", "old_notes"],
    "handoff_shared",
    ...["created", "completed", "failed", "cancelled", "applied"].map((it) => `dispatch_${it}`),
  ],
  automation: ["service_down", "service_up", "automation_paused"],
};

const LOGGED = "log:";

const ownerOf = (type: string): string | undefined =>
  Object.entries(OWN_EVENT_TYPES).find(([, types]) => types.includes(type))?.[0];

/** The type that an event counts as: a `push` that git did not write is a `log:push`. */
export function effectiveType(type: string, source: EventSource): string {
  return (ownerOf(type) ?? source) === source ? type : LOGGED + type;
}

/** The types that events of these effective types may be stored under. */
export const storedTypes = (types: string[]): string[] =>
  types.flatMap((type) => (type.startsWith(LOGGED) ? [type, type.slice(LOGGED.length)] : type));

/** `effectiveType` of a row of `events`, as SQL. */
export const EFFECTIVE_TYPE = `CASE WHEN ${Object.entries(OWN_EVENT_TYPES)
  .map(([source, types]) => `source != '${source}' AND type IN ('${types.join("', '")}')`)
  .join(" OR ")} THEN '${LOGGED}' || type ELSE type END`;
