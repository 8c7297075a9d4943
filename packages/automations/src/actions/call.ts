import type { Env, Project } from "@lorepin/core-store";
import type { Automation, Monitoring } from "../config/shapes.ts";
import type { AutomationRun, Occurrence } from "../runs.ts";

/** All that an action is given. What it throws is its failure. */
export interface Call {
  /** Its events and its environment carry the run's chain. */
  project: Project;
  automation: Automation;
  monitoring: Monitoring;
  run: Pick<AutomationRun, "id" | "event">;
  env: Env;
  /** Ends it when its time is up, or its process is told to stop. */
  signal: AbortSignal;
}

/** Replaces {{message}}, {{type}}, {{branch}}, {{at}} and {{data.name}}. What is put in is not looked at again. */
export function fill(template: string, event: Occurrence): string {
  return template.replace(/\{\{ *(?:(message|type|branch|at)|data\.([\w.-]+)) *\}\}/g, (_all, field, name) =>
    field ? (event[field as "type"] ?? "") : Object.hasOwn(event.data, name) ? (event.data[name] ?? "") : "",
  );
}

export const messageOf = (
  template: string | undefined,
  { automation, run }: Pick<Call, "automation" | "run">,
): string => fill(template ?? `${automation.id}: {{message}}`, run.event);
