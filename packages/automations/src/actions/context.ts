import type { Env, Project } from "@lorepin/core-store";
import type { Automation, MonitoringConfig } from "../config/shapes.ts";
import type { AutomationRun, TriggerEvent } from "../runs.ts";

/** What an action is given. If the action throws, its run has failed. */
export interface ActionContext {
  /** Its event log records how many automations led to this run, as does `env`. */
  project: Project;
  automation: Automation;
  monitoring: MonitoringConfig;
  run: Pick<AutomationRun, "id" | "event">;
  env: Env;
  /** Ends the action when its time is up, or when the process is told to stop. */
  signal: AbortSignal;
}

/** Replaces {{message}}, {{type}}, {{branch}}, {{at}} and {{data.name}}. Inserted text is not expanded again. */
export function fillTemplate(template: string, event: TriggerEvent): string {
  return template.replace(/\{\{ *(?:(message|type|branch|at)|data\.([\w.-]+)) *\}\}/g, (_all, field, name) =>
    field ? (event[field as "type"] ?? "") : Object.hasOwn(event.data, name) ? (event.data[name] ?? "") : "",
  );
}

export const messageOf = (
  template: string | undefined,
  { automation, run }: Pick<ActionContext, "automation" | "run">,
): string => fillTemplate(template ?? `${automation.id}: {{message}}`, run.event);
