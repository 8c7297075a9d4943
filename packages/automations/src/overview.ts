// How a project's automations stand, as plain data.
import { explain, type Project } from "@lorepin/core-store";
import { type AutomationSetup, trustIn } from "./config/setup.ts";
import type { Automation, Trigger } from "./config/shapes.ts";
import { runningDaemon } from "./daemon-state.ts";
import { type AutomationRun, Runs } from "./runs.ts";
import { States } from "./states.ts";
import { nextTime } from "./triggers/schedule.ts";
import { type Health, healthOf } from "./triggers/services.ts";
import { markCutOff } from "./worker.ts";

export interface Standing {
  id: string;
  description: string | null;
  /** In a few words. */
  trigger: string;
  action: Automation["action"]["type"];
  state: "active" | "disabled" | "untrusted" | "paused";
  /** Why it is paused. */
  reason: string | null;
  /** It will not fire, or only late, since no daemon is running. */
  needsDaemon: boolean;
  lastRun: AutomationRun | null;
  /** For a schedule. It is in the past if a run is overdue. */
  nextRunAt: string | null;
}

export interface Overview {
  automations: Standing[];
  services: ({ name: string } & Partial<Health>)[];
  distrust: string | null;
}

function describeTrigger(trigger: Trigger): string {
  if (trigger.type === "event") return `on ${trigger.event_type?.join(", ") ?? "any event"}`;
  if (trigger.type === "schedule")
    return `at ${trigger.cron}${trigger.timezone ? ` in ${trigger.timezone}` : ""}`;
  if (trigger.type === "file_change") return `when ${trigger.pattern?.join(", ") ?? "a file"} changes`;
  if (trigger.type === "manual") return "by hand";
  if (trigger.type === "dispatch") return `when a task ${trigger.agent ? `of ${trigger.agent} ` : ""}ends`;
  return `when ${trigger.service ?? "a service"} ${trigger.type === "service_up" ? "is back" : "is down"}`;
}

/** A conversation's hooks see to its own start and end. */
const firesWithoutDaemon = (trigger: Trigger): boolean =>
  trigger.type === "manual" ||
  (trigger.type === "event" &&
    (trigger.event_type?.every((it) => /^session_(?:start|end)$/.test(it)) ?? false));

export function overviewOf(project: Project, setup: AutomationSetup): Overview {
  const since = trustIn(setup, project.location, project.env);
  const [states, isTrusted] = [new States(project), !(since instanceof Error)];
  if (!(since instanceof Error)) states.arm(setup, since);
  const hasDaemon = runningDaemon(project.env) !== undefined;
  const automations = setup.automations.map(
    ({ id, description = null, enabled, trigger, action }): Standing => {
      markCutOff(project, id);
      const { paused = null, lookedAt = Date.now() } = states.get(id) ?? {};
      const state = enabled ? (isTrusted ? (paused ? "paused" : "active") : "untrusted") : "disabled";
      const next = state === "active" && trigger.type === "schedule" ? nextTime(trigger, lookedAt) : null;
      return {
        id,
        description,
        trigger: describeTrigger(trigger),
        action: action.type,
        state,
        reason: state === "paused" ? paused : null,
        needsDaemon: state === "active" && !hasDaemon && !firesWithoutDaemon(trigger),
        lastRun: new Runs(project.store).latest(id, 1)[0] ?? null,
        nextRunAt: next === null ? null : new Date(next).toISOString(),
      };
    },
  );
  const services = setup.services.map(({ name }) => ({
    name,
    ...(isTrusted && setup.monitoring.enabled && healthOf(project, name)),
  }));
  return { automations, services, distrust: since instanceof Error ? explain(since) : null };
}
