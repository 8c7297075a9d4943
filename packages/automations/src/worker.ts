// Carries out one automation's runs, one after another. Whoever does so holds that automation's lock.
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { EventLog, explain, type Project } from "@lorepin/core-store";
import { currentPause, digest, lock, tryLock } from "@lorepin/core-store/internal";
import { performAction } from "./actions/perform.ts";
import { type AutomationSetup, trustIn } from "./config/setup.ts";
import type { Automation } from "./config/shapes.ts";
import { masked, secretsOf, withUserEnvironment } from "./environment.ts";
import { type AutomationRun, type Ending, type Occurrence, Runs } from "./runs.ts";
import { definitionOf, States } from "./states.ts";
import { MAX_CHAIN } from "./triggers/chain.ts";
import { collectEvents } from "./triggers/events.ts";

/** Longer than a mere look at the lock holds it. */
const LOCK_WAIT_MS = 500;
const RECHECK_MS = 1000;
const TURN_MS = 200;

export interface Shift {
  /** Seen from the main checkout. */
  project: Project;
  setup: AutomationSetup;
  /** Cuts off the run that is under way. */
  signal: AbortSignal;
  /** Nobody will look again, so it stays until the runs have been begun, by it or by another. */
  isPatient?: boolean;
  /** Whether to begin no further run. */
  isClosing?(): boolean;
  onRun?(run: AutomationRun): void;
}

const lockFile = ({ location }: Project, id: string): string =>
  join(location.dataDir, "automations", `${digest(id)}.lock`);

function endOrphan({ store }: Project, id: string): void {
  const runs = new Runs(store);
  const orphan = runs.open(id, "running");
  if (orphan)
    runs.end(orphan.id, {
      outcome: "interrupted",
      output: "Its process ended before it did. It is not run again.",
    });
}

/** A run that nobody holds the lock for was cut off by a crash. */
export function markCutOff(project: Project, id: string): void {
  if (!new Runs(project.store).open(id, "running")) return;
  using held = tryLock(lockFile(project, id));
  if (held) endOrphan(project, id);
}

async function endingOf(
  { project, setup, signal: stop }: Shift,
  automation: Automation,
  run: AutomationRun,
): Promise<Ending> {
  if (run.chain >= MAX_CHAIN)
    return {
      outcome: "capped",
      output: "Not run: automations keep setting each other off, or this one itself.",
    };
  const cut = new AbortController();
  const abort = (): void => cut.abort();
  using _ = setTimeout(abort, automation.timeout_seconds * 1000);
  stop.addEventListener("abort", abort);
  const chain = String(run.chain + 1);
  const own = { ...project, events: new EventLog(project.store, chain) };
  const attempt = async (): Promise<Ending> => {
    const env = { ...withUserEnvironment(project.env), LOREPIN_CHAIN: chain };
    const ending = await performAction({
      project: own,
      automation,
      monitoring: setup.monitoring,
      run,
      env,
      signal: cut.signal,
    });
    return { ...ending, output: masked(ending.output, secretsOf(setup, project.env)) };
  };
  const ending = await attempt().catch(
    (error): Ending => ({ outcome: "failed", output: cut.signal.aborted ? "" : explain(error) }),
  );
  stop.removeEventListener("abort", abort);
  if (ending.outcome === "ok" || !cut.signal.aborted) return ending;
  const why = stop.aborted
    ? "Its process was told to stop. It is not run again."
    : `It was stopped after ${automation.timeout_seconds} s.`;
  return { outcome: stop.aborted ? "interrupted" : "timed_out", output: `${ending.output}\n${why}`.trim() };
}

async function carryOut(
  shift: Shift,
  automation: Automation,
  queued: AutomationRun,
): Promise<AutomationRun | undefined> {
  const { store } = shift.project;
  const runs = new Runs(store);
  if (!runs.start(queued.id)) return undefined;
  const ending = await endingOf(shift, automation, queued);
  const run = store.transaction(() => {
    runs.end(queued.id, ending);
    // It is gone if the conversation that set it off was forgotten meanwhile.
    const ended = runs.get(queued.id);
    if (ended) new States(shift.project).note(ended);
    return ended;
  });
  if (run) shift.onRun?.(run);
  return run;
}

/** A backlog may take hours, during which the trust can end or the automation be replaced. */
function mayGoOn({ project, setup }: Shift, automation: Automation): boolean {
  const isTrusted = !(trustIn(setup, project.location, project.env) instanceof Error);
  return isTrusted && new States(project).get(automation.id)?.definition === definitionOf(automation);
}

/** If another process is at it, it ends at once, unless the shift is patient. */
export async function drain(shift: Shift, automation: Automation): Promise<void> {
  const { project, setup, signal, isClosing } = shift;
  const [runs, { id }] = [new Runs(project.store), automation];
  let [checkedAt, yieldedAt] = [0, performance.now()];
  const next = (): AutomationRun | undefined => {
    if (signal.aborted || isClosing?.() || currentPause(project.store)) return undefined;
    if (Math.abs(Date.now() - checkedAt) > RECHECK_MS) {
      if (!mayGoOn(shift, automation)) return undefined;
      checkedAt = Date.now();
      runs.prune(id, setup.monitoring.log_retention_days);
    }
    collectEvents(project, automation);
    return runs.open(id, "queued");
  };
  while (next()) {
    using held = await lock(lockFile(project, id), Date.now() + LOCK_WAIT_MS);
    if (!held && shift.isPatient) continue;
    if (!held) return;
    endOrphan(project, id);
    for (let run = next(); run; run = next()) {
      await carryOut(shift, automation, run);
      // Some actions never wait, and would keep a daemon from all else.
      if (performance.now() - yieldedAt < TURN_MS) continue;
      await setImmediate();
      yieldedAt = performance.now();
    }
  }
}

/** Runs it once, by hand. `undefined` if a run of it is under way. */
export async function runNow(
  shift: Shift,
  automation: Automation,
  event: Occurrence,
): Promise<AutomationRun | undefined> {
  const { project } = shift;
  using held = await lock(lockFile(project, automation.id), Date.now() + LOCK_WAIT_MS);
  if (!held) return undefined;
  endOrphan(project, automation.id);
  const runs = new Runs(project.store);
  const id = runs.queue(automation, event, Number(project.env.LOREPIN_CHAIN) || 0);
  return carryOut(shift, automation, runs.get(id) as AutomationRun);
}
