// What the HTTP API offers. None of it starts an agent or a command, or changes a setting.
import { type Host, isInitialized, locate, runOperation } from "@lorepin/core-store";
import type { Entry } from "../catalog.ts";
import * as load from "../load.ts";
import { requireKnown } from "./projects.ts";

const COMMANDS = [
  "brief",
  "sessions",
  "focus",
  "branch-notes",
  "remember",
  "recall",
  "cues",
  "search",
  "outline",
  "read",
  "activity",
  "log",
];

const GROUPS: Record<string, readonly string[]> = {
  todo: ["list", ...load.TODO_CHANGES],
  notes: ["list", "show", ...load.NOTE_CHANGES],
  dispatch: ["list", "show", "diff", "agents", "apply", "discard", "cancel", "retry", "remove"],
  protocol: ["list", "get"],
  automation: ["list", "runs", "services", "resume"],
  usage: ["prices"],
  telemetry: ["status"],
};

export function apiOperations(catalog: Record<string, Entry>): Record<string, load.Load> {
  const below = (group: string, name: string): load.Load =>
    (catalog[group] as Exclude<Entry, load.Load>).commands[name] as load.Load;
  return {
    projects: load.from(() => import("./projects.ts"))("projects"),
    pulse: load.from(() => import("./pulse.ts"))("pulse"),
    timeline: load.from(() => import("./timeline.ts"))("timeline"),
    status: load.status,
    usage: below("usage", "show"),
    ...Object.fromEntries(COMMANDS.map((name) => [name, catalog[name]])),
    ...Object.fromEntries(
      Object.entries(GROUPS).flatMap(([group, names]) =>
        names.map((name) => [`${group} ${name}`, below(group, name)]),
      ),
    ),
  };
}

/** The host for the project that a request names. Puts the project at hand on the list first. */
export async function hostsFrom(own: Host): Promise<(project: string | undefined) => Host> {
  const location = locate(own.cwd);
  if (location && isInitialized(location)) await runOperation(await load.projects(), {}, own);
  return (project) => (project ? { ...own, cwd: requireKnown(project, own.env) } : own);
}
