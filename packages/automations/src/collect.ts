// One look at a project: what has happened since the last becomes queued runs.
import { explain, isLorepinError, type Project } from "@lorepin/core-store";
import { listFiles } from "@lorepin/core-store/internal";
import type { AutomationSetup, TrustedSince } from "./config/setup.ts";
import type { Automation } from "./config/shapes.ts";
import { withUserEnvironment } from "./environment.ts";
import { Runs } from "./runs.ts";
import { States } from "./states.ts";
import { collectSchedule } from "./triggers/clock.ts";
import { collectEvents } from "./triggers/events.ts";
import { collectFiles } from "./triggers/files.ts";
import { claimProbe, healthOf, probeService } from "./triggers/services.ts";
import { markCutOff } from "./worker.ts";

export interface CollectOptions {
  project: Project;
  setup: AutomationSetup;
  since: TrustedSince;
  only?(automation: Automation): boolean;
}

export interface Collected {
  /** Those that have a run queued. */
  due: Automation[];
  /** When a schedule is due next, and when changed files will have been still for long enough. */
  clockAt: number;
  filesAt: number;
  faults: string[];
}

const NEVER = Number.POSITIVE_INFINITY;

const enabledIn = ({ automations }: AutomationSetup): Automation[] =>
  automations.filter(({ enabled }) => enabled);

export const watchesFiles = (setup: AutomationSetup): boolean =>
  enabledIn(setup).some(({ trigger }) => trigger.type === "file_change");

/** Files are only looked at when asked for, since that takes git and a look at each; "now" does not wait for them to be still. */
export async function collect(look: CollectOptions, files?: "still" | "now"): Promise<Collected> {
  const { project, setup, since, only } = look;
  const found: Collected = { due: [], clockAt: NEVER, filesAt: NEVER, faults: [] };
  // Trouble with git or with one automation's files must not keep the others from firing.
  const note = (error: unknown): undefined => void found.faults.push(explain(error));
  const paths = files && watchesFiles(setup) ? await listFiles(project.git).catch(note) : undefined;
  const branch = (await project.branch().catch(note)) ?? null;
  new States(project).arm(setup, since);
  for (const automation of enabledIn(setup).filter((it) => only?.(it) ?? true)) {
    const { id, trigger } = automation;
    try {
      markCutOff(project, id);
      collectEvents(project, automation);
      if (trigger.type === "schedule")
        found.clockAt = Math.min(
          found.clockAt,
          collectSchedule(project, automation, trigger, branch) ?? NEVER,
        );
      if (trigger.type === "file_change" && paths) {
        const own = { trigger, monitoring: setup.monitoring, paths, isHurried: files === "now", branch };
        found.filesAt = Math.min(found.filesAt, collectFiles(project, automation, own) ?? NEVER);
      }
    } catch (error) {
      if (isLorepinError(error)) throw error;
      note(error);
    }
    if (new Runs(project.store).open(id, "queued")) found.due.push(automation);
  }
  return found;
}

/** Probes the services that are due, or with `isForced` all. Gives when the next one is. */
export async function probeAll(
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
