// Checks a project's triggers, and queues a run for whatever has happened since the last check.
import { explain, isLorepinError, type Project } from "@lorepin/core-store";
import { listFiles } from "@lorepin/core-store/internal";
import type { AutomationSetup, TrustedSince } from "./config/setup.ts";
import type { Automation } from "./config/shapes.ts";
import { withUserEnvironment } from "./environment.ts";
import { RunQueue } from "./runs.ts";
import { AutomationStates } from "./states.ts";
import { collectEvents } from "./triggers/events.ts";
import { collectFiles, matcher } from "./triggers/files.ts";
import { collectSchedule } from "./triggers/schedule.ts";
import { claimProbe, healthOf, probeService } from "./triggers/services.ts";
import { markInterrupted } from "./worker.ts";

/** The project whose triggers are checked, with its trusted config. `only` selects some of its automations. */
export interface CollectOptions {
  project: Project;
  setup: AutomationSetup;
  since: TrustedSince;
  only?(automation: Automation): boolean;
}

/** What `collect` found. `errors` are errors that did not stop the other automations. */
export interface CollectResult {
  /** The automations that have a queued run. */
  due: Automation[];
  /** When the next schedule is due, and when the debounce of changed files ends. Infinity means never. */
  clockAt: number;
  filesAt: number;
  errors: string[];
}

const NEVER = Number.POSITIVE_INFINITY;

const enabledIn = ({ automations }: AutomationSetup): Automation[] =>
  automations.filter(({ enabled }) => enabled);

/** Whether any enabled automation is triggered by changed files. */
export const watchesFiles = (setup: AutomationSetup): boolean =>
  enabledIn(setup).some(({ trigger }) => trigger.type === "file_change");

/** Queues the runs that are due. Files are slow to check, so that needs `files`: "still" debounces them, "now" does not. */
export async function collect(options: CollectOptions, files?: "still" | "now"): Promise<CollectResult> {
  const { project, setup, since, only } = options;
  const found: CollectResult = { due: [], clockAt: NEVER, filesAt: NEVER, errors: [] };
  // An error in git, or in one automation's files, must not keep the other automations from firing.
  const onError = (error: unknown): undefined => void found.errors.push(explain(error));
  const paths = files && watchesFiles(setup) ? await listFiles(project.git).catch(onError) : undefined;
  const branch = (await project.branch().catch(onError)) ?? null;
  new AutomationStates(project).activate(setup, since);
  for (const automation of enabledIn(setup).filter((it) => only?.(it) ?? true)) {
    const { id, trigger } = automation;
    try {
      markInterrupted(project, id);
      collectEvents(project, automation);
      if (trigger.type === "schedule")
        found.clockAt = Math.min(found.clockAt, collectSchedule(project, automation, trigger, branch));
      if (trigger.type === "file_change" && paths) {
        const own = paths.filter(matcher(trigger.pattern ?? setup.monitoring.watch_paths));
        const debounceMs = trigger.debounce_seconds * 1000;
        const scan = { paths: own, debounceMs, skipsDebounce: files === "now", branch };
        found.filesAt = Math.min(found.filesAt, collectFiles(project, automation, scan));
      }
    } catch (error) {
      if (isLorepinError(error)) throw error;
      onError(error);
    }
    if (new RunQueue(project.store).oldest(id, "queued")) found.due.push(automation);
  }
  return found;
}

/** Probes the services that are due, or all of them with `isForced`. Returns when the next probe is due. */
export async function probeServices(
  { project, setup, since }: CollectOptions,
  signal: AbortSignal,
  isForced = false,
): Promise<number> {
  const { enabled, healthcheck_interval_seconds: seconds } = setup.monitoring;
  if (!enabled || setup.services.length === 0) return NEVER;
  const env = withUserEnvironment(project.env);
  const due = setup.services.filter((it) =>
    claimProbe(project, it, since[`services.${it.name}`] ?? 0, isForced ? 0 : seconds * 1000),
  );
  const results = await Promise.allSettled(due.map((service) => probeService(project, service, env, signal)));
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return (
    Math.min(...setup.services.map(({ name }) => healthOf(project, name)?.probedAt ?? 0)) + seconds * 1000
  );
}
