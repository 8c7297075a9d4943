// The status of a project's automations and services, as plain data and as notices.
import { explain, loadSettings, type Project } from "@lorepin/core-store";
import { ago, clipMiddle, currentPause, oneLine, plural } from "@lorepin/core-store/internal";
import { dispatchSettings } from "@lorepin/dispatch-engine/internal";
import { nextTime } from "./config/cron.ts";
import { type AutomationSetup, readSetup, trustIn } from "./config/setup.ts";
import type { Automation, TriggerConfig } from "./config/shapes.ts";
import { runningDaemon } from "./daemon-state.ts";
import { waitingTasks } from "./queued-tasks.ts";
import { type AutomationRun, outputGist, RunQueue } from "./runs.ts";
import { type RunConditions, type ServiceStatus, serviceStatuses } from "./service-status.ts";
import { AutomationStates } from "./states.ts";
import { skipPauses } from "./triggers/schedule.ts";
import { markInterrupted } from "./worker.ts";

export interface AutomationStatus {
  id: string;
  description: string | null;
  /** A short description of the trigger. */
  trigger: string;
  action: Automation["action"]["type"];
  /** Only an "active" one fires when it should. A "paused" one has failed too often. */
  state: "active" | "disabled" | "untrusted" | "paused" | "lorepin_paused" | "needs_daemon";
  /** Why it is paused. */
  reason: string | null;
  /** It will not fire, or only late, since no daemon is running. */
  needsDaemon: boolean;
  lastRun: AutomationRun | null;
  /** Only a schedule has one. It is in the past if a run is overdue. */
  nextRunAt: string | null;
  isOverdue: boolean;
}

export interface AutomationOverview {
  automations: AutomationStatus[];
  services: ServiceStatus[];
  trustProblem: string | null;
}

function describeTrigger(trigger: TriggerConfig): string {
  if (trigger.type === "event") return `on ${trigger.event_type?.join(", ") ?? "any event"}`;
  if (trigger.type === "schedule")
    return `at ${trigger.cron}${trigger.timezone ? ` in ${trigger.timezone}` : ""}`;
  if (trigger.type === "file_change") return `when ${trigger.pattern?.join(", ") ?? "a file"} changes`;
  if (trigger.type === "manual") return "by hand";
  if (trigger.type === "dispatch") return `when a task ${trigger.agent ? `of ${trigger.agent} ` : ""}ends`;
  return `when ${trigger.service ?? "a service"} ${trigger.type === "service_up" ? "is back" : "is down"}`;
}

/** Hooks fire the automations for a conversation's start and end, so those need no daemon. */
const firesWithoutDaemon = (trigger: TriggerConfig): boolean =>
  trigger.type === "manual" ||
  (trigger.type === "event" &&
    (trigger.event_type?.every((it) => /^session_(?:start|end)$/.test(it)) ?? false));

function stateOf(
  { enabled, trigger }: Automation,
  isPausedForFailing: boolean,
  { isTrusted, isLorepinPaused, hasDaemon }: RunConditions,
): AutomationStatus["state"] {
  if (!enabled) return "disabled";
  if (!isTrusted) return "untrusted";
  if (isPausedForFailing) return "paused";
  if (isLorepinPaused) return "lorepin_paused";
  return hasDaemon || firesWithoutDaemon(trigger) ? "active" : "needs_daemon";
}

export function overviewOf(project: Project, setup: AutomationSetup): AutomationOverview {
  const since = trustIn(setup, project.location, project.env);
  const states = new AutomationStates(project);
  if (!(since instanceof Error)) states.activate(setup, since);
  const conditions: RunConditions = {
    isTrusted: !(since instanceof Error),
    isLorepinPaused: currentPause(project.store) !== undefined,
    hasDaemon: runningDaemon(project.env) !== undefined,
  };
  const automations = setup.automations.map((automation): AutomationStatus => {
    const { id, description = null, trigger, action } = automation;
    markInterrupted(project, id);
    const { paused = null, lookedAt = Date.now() } = states.get(id) ?? {};
    const state = stateOf(automation, paused !== null, conditions);
    const isScheduled = trigger.type === "schedule" && (state === "active" || state === "needs_daemon");
    const next = isScheduled ? nextTime(trigger, skipPauses(project, trigger, lookedAt)) : null;
    return {
      id,
      description,
      trigger: describeTrigger(trigger),
      action: action.type,
      state,
      reason: state === "paused" ? paused : null,
      needsDaemon: state === "needs_daemon",
      lastRun: new RunQueue(project.store).latest(id, 1)[0] ?? null,
      nextRunAt: next === null ? null : new Date(next).toISOString(),
      isOverdue: next !== null && next <= Date.now(),
    };
  });
  return {
    automations,
    services: serviceStatuses(project, setup, conditions),
    trustProblem: since instanceof Error ? explain(since) : null,
  };
}

function failureNotices({ automations, services }: AutomationOverview): string[] {
  return [
    ...automations.flatMap(({ id, state, reason, lastRun: last }) => {
      if (state === "paused") return `${id} is paused until \`lorepin automation resume ${id}\`. ${reason}`;
      if (state === "disabled" || state === "untrusted" || !last?.endedAt || last.outcome === "ok") return [];
      return `${id}: ${last.outcome.replace("_", " ")} ${ago(last.endedAt)}. ${outputGist(last.output, 120)}`;
    }),
    ...services.flatMap(({ name, lastState, obstacle, detail, probedAt }) =>
      lastState !== "up" && detail && probedAt
        ? `${name} ${obstacle ? "was" : "is"} ${lastState ?? "not reached"}: ${detail} (probed ${ago(probedAt)})`
        : [],
    ),
  ];
}

async function setupNotices(
  project: Project,
  { automations, trustProblem }: AutomationOverview,
): Promise<string[]> {
  const needingDaemon = automations.filter((it) => it.needsDaemon).map(({ id }) => id);
  const waiting = (await loadSettings(dispatchSettings, undefined, project.env)).background
    ? 0
    : waitingTasks(project).length;
  const names = clipMiddle(needingDaemon.join(", "), 100);
  return [
    trustProblem &&
      automations.length > 0 &&
      `${plural(automations.length, "automation")} will not run until \`lorepin trust\`.`,
    needingDaemon.length > 0 &&
      `No daemon is running, which ${names} ${needingDaemon.length > 1 ? "need" : "needs"}. Run \`lorepin daemon install\`.`,
    waiting > 0 &&
      `Automations have queued ${plural(waiting, "task")}. The daemon runs them after \`lorepin config set dispatch.background true\`.`,
  ].flatMap((it) => it || []);
}

/** Returns null if the project has no automations or services. */
export async function noticesOf(project: Project): Promise<string[] | null> {
  const setup = readSetup(project.location, project.env);
  if (setup.automations.length + setup.services.length === 0) return null;
  const overview = overviewOf(project, setup);
  return [...failureNotices(overview), ...(await setupNotices(project, overview))].map(oneLine);
}
