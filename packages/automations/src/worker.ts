// Executes an automation's runs one after another, while holding that automation's lock.
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { EventLog, explain, type Project } from "@lorepin/core-store";
import { currentPause, digest, lock, tryLock } from "@lorepin/core-store/internal";
import { performAction } from "./actions/perform.ts";
import { type AutomationSetup, trustIn } from "./config/setup.ts";
import type { Automation } from "./config/shapes.ts";
import { masked, secretsOf, withUserEnvironment } from "./environment.ts";
import { type AutomationRun, RunQueue, type RunResult, type TriggerEvent } from "./runs.ts";
import { AutomationStates, definitionOf } from "./states.ts";
import { MAX_CHAIN } from "./triggers/chain.ts";
import { collectEvents } from "./triggers/events.ts";

/** This is longer than another process holds the lock just to test it. */
const LOCK_WAIT_MS = 500;
const RECHECK_MS = 1000;
const YIELD_EVERY_MS = 200;

/** Where and for how long `drain` works. */
export interface DrainOptions {
  /** The project, opened in its main checkout. */
  project: Project;
  setup: AutomationSetup;
  /** Ends the run that is under way. */
  signal: AbortSignal;
  /** Keep waiting while another process has the lock. This is for a caller that will not come back later. */
  waitsForLock?: boolean;
  /** Returns true when no further run should be started. */
  isClosing?(): boolean;
  onRun?(run: AutomationRun): void;
}

const lockFile = ({ location }: Project, id: string): string =>
  join(location.dataDir, "automations", `${digest(id)}.lock`);

/** The caller holds the automation's lock, so a run that is still marked as running has lost its process. */
function endOrphan({ store }: Project, id: string): void {
  const runs = new RunQueue(store);
  const orphan = runs.oldest(id, "running");
  const output = "Its process ended before it did. It is not run again.";
  if (orphan) runs.end(orphan.id, { outcome: "interrupted", output });
}

/** Marks a run as interrupted if no process holds its lock, as after a crash. */
export function markInterrupted(project: Project, id: string): void {
  if (!new RunQueue(project.store).oldest(id, "running")) return;
  using held = tryLock(lockFile(project, id));
  if (held) endOrphan(project, id);
}

async function runAction(
  { project, setup, signal: stop }: DrainOptions,
  automation: Automation,
  run: AutomationRun,
): Promise<RunResult> {
  if (run.chain >= MAX_CHAIN)
    return {
      outcome: "capped",
      output: "Not run: automations keep setting each other off, or this one itself.",
    };
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  using _ = setTimeout(abort, automation.timeout_seconds * 1000);
  stop.addEventListener("abort", abort);
  const chain = String(run.chain + 1);
  const own = { ...project, events: new EventLog(project.store, chain) };
  let result: RunResult;
  try {
    const env = { ...withUserEnvironment(project.env), LOREPIN_CHAIN: chain };
    const { monitoring } = setup;
    result = await performAction({
      project: own,
      automation,
      monitoring,
      run,
      env,
      signal: controller.signal,
    });
    result.output = masked(result.output, secretsOf(setup, project.env));
  } catch (error) {
    result = { outcome: "failed", output: controller.signal.aborted ? "" : explain(error) };
  }
  stop.removeEventListener("abort", abort);
  if (result.outcome === "ok" || !controller.signal.aborted) return result;
  const why = stop.aborted
    ? "Its process was told to stop. It is not run again."
    : `It was stopped after ${automation.timeout_seconds} s.`;
  return { outcome: stop.aborted ? "interrupted" : "timed_out", output: `${result.output}\n${why}`.trim() };
}

async function runAndRecord(
  options: DrainOptions,
  automation: Automation,
  queued: AutomationRun,
): Promise<AutomationRun | undefined> {
  const { store } = options.project;
  const runs = new RunQueue(store);
  if (!runs.start(queued.id)) return undefined;
  const result = await runAction(options, automation, queued);
  const run = store.transaction(() => {
    runs.end(queued.id, result);
    // The run is gone if the conversation that triggered it was forgotten meanwhile.
    const ended = runs.get(queued.id);
    if (ended) new AutomationStates(options.project).recordOutcome(ended);
    return ended;
  });
  if (run) options.onRun?.(run);
  return run;
}

/** A backlog may take hours, during which the trust can end or the automation be replaced. */
function mayContinue({ project, setup }: DrainOptions, automation: Automation): boolean {
  const isTrusted = !(trustIn(setup, project.location, project.env) instanceof Error);
  return (
    isTrusted && new AutomationStates(project).get(automation.id)?.definition === definitionOf(automation)
  );
}

/** Executes an automation's queued runs. If another process is doing so, it returns early, unless `waitsForLock`. */
export async function drain(options: DrainOptions, automation: Automation): Promise<void> {
  const { project, setup, signal, isClosing } = options;
  const [runs, { id }] = [new RunQueue(project.store), automation];
  let [checkedAt, yieldedAt] = [0, performance.now()];
  const next = (): AutomationRun | undefined => {
    if (signal.aborted || isClosing?.() || currentPause(project.store)) return undefined;
    if (Math.abs(Date.now() - checkedAt) > RECHECK_MS) {
      if (!mayContinue(options, automation)) return undefined;
      checkedAt = Date.now();
      runs.prune(id, setup.monitoring.log_retention_days);
    }
    collectEvents(project, automation);
    return runs.oldest(id, "queued");
  };
  while (next()) {
    using held = await lock(lockFile(project, id), Date.now() + LOCK_WAIT_MS);
    if (!held && options.waitsForLock) continue;
    if (!held) return;
    endOrphan(project, id);
    for (let run = next(); run; run = next()) {
      await runAndRecord(options, automation, run);
      // Some actions never await anything, and a backlog of them would block the daemon's event loop.
      if (performance.now() - yieldedAt < YIELD_EVERY_MS) continue;
      await setImmediate();
      yieldedAt = performance.now();
    }
  }
}

/** Runs an automation once, by hand. Returns `undefined` if it is running already. */
export async function runNow(
  options: DrainOptions,
  automation: Automation,
  event: TriggerEvent,
): Promise<AutomationRun | undefined> {
  const { project } = options;
  using held = await lock(lockFile(project, automation.id), Date.now() + LOCK_WAIT_MS);
  if (!held) return undefined;
  endOrphan(project, automation.id);
  const runs = new RunQueue(project.store);
  const id = runs.queue(automation, event, Number(project.env.LOREPIN_CHAIN) || 0);
  return runAndRecord(options, automation, runs.get(id) as AutomationRun);
}
