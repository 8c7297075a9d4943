// The daemon's life: one instance for a user, until it is stopped or there is a newer one.

import { existsSync, rmSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { AutomationRun } from "@lorepin/automations";
import { type DaemonState, daemonFile, runningDaemon } from "@lorepin/automations/internal";
import { type Env, refusal } from "@lorepin/core-store";
import { fileStamp, isOlderVersion, lock } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import type { Log } from "./log.ts";
import type { Program } from "./program.ts";
import { Projects } from "./projects.ts";

const TICK_MS = 1000;
/** A look at git's refs costs several times what the rest does. */
const GIT_EVERY = 3;
const HANDOVER_MS = 90_000;
/** For a pass that is made once. Automations that set each other off are capped well before. */
const MAX_PASSES = 100;

export interface Running {
  program: Program;
  env: Env;
  log: Log;
  signal: AbortSignal;
}

const builtAt = ({ bundle }: Program): number => statSync(bundle).mtimeMs;

export function isOlder(daemon: DaemonState, program: Program): boolean {
  return daemon.version === program.version
    ? daemon.builtAt < builtAt(program)
    : isOlderVersion(daemon.version, program.version);
}

/** An older daemon is asked through a file, since its process id may be another's by now. */
async function takeOver({ program, env, log }: Running): Promise<Disposable> {
  const other = runningDaemon(env);
  const replaces = other !== undefined && isOlder(other, program);
  if (replaces) {
    log(`Replacing the older daemon, process ${other.pid}.`);
    writeFileSync(daemonFile(env, "replace"), "");
  }
  const held = await lock(daemonFile(env, "lock"), Date.now() + (replaces ? HANDOVER_MS : 1000));
  if (held || replaces) rmSync(daemonFile(env, "replace"), { force: true });
  if (held) return held;
  const which = other ? `, as process ${other.pid}` : "";
  throw refusal(`A daemon is running already${which}.`, "Use that one, or stop it first.");
}

/** V8 would let the heap grow after a busy minute, and compile for a speed that a daemon does not need. */
function keepHeapSmall(): void {
  for (const flag of ["--semi-space-growth-factor=1", "--optimize-for-size", "--no-turbofan", "--no-maglev"])
    setFlagsFromString(flag);
}

/** Gives why it ended. After "upgraded" it should be started anew. */
export async function serve(running: Running): Promise<"stopped" | "replaced" | "upgraded"> {
  const { program, env, log, signal } = running;
  keepHeapSmall();
  using _ = await takeOver(running);
  await using projects = new Projects(program, { env, log, isOnce: false, stop: signal });
  const own = {
    pid: process.pid,
    version: program.version,
    builtAt: builtAt(program),
    startedAt: Date.now(),
  };
  const started = fileStamp(program.bundle);
  let [published, lastSeen] = ["", started];
  const publish = (): void => {
    const state = JSON.stringify({ ...own, faults: projects.faults } satisfies DaemonState);
    try {
      if (state !== published) writeFileSync(daemonFile(env, "state.json"), state);
    } catch (error) {
      log(`Its state could not be written: ${(error as Error).message}`);
    }
    published = state;
  };
  publish();
  log(`Started, version ${program.version}.`);
  for (let tick = 0; !signal.aborted; tick++) {
    await projects.tick(tick % GIT_EVERY === 0);
    publish();
    if (existsSync(daemonFile(env, "replace"))) return "replaced";
    if (tick % GIT_EVERY === 0) {
      // Not while an install is still writing, nor in the middle of a run.
      const seen = fileStamp(program.bundle);
      if (seen && seen !== started && seen === lastSeen && projects.jobs.length === 0) return "upgraded";
      lastSeen = seen;
    }
    await setTimeout(TICK_MS, undefined, { signal }).catch(() => undefined);
  }
  return "stopped";
}

export interface Pass {
  projects: number;
  /** How many runs ended in each way. */
  runs: Partial<Record<AutomationRun["outcome"], number>>;
  faults: Record<string, string>;
}

/** Does all that is due, and all that follows from it. It can run beside a daemon. */
export async function serveOnce({ program, env, log, signal }: Running): Promise<Pass> {
  const runs: Pass["runs"] = {};
  const onRun = (_root: string, { outcome }: AutomationRun): void => {
    runs[outcome] = (runs[outcome] ?? 0) + 1;
  };
  await using projects = new Projects(program, { env, log, isOnce: true, stop: signal, onRun });
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  for (let pass = 0; pass < MAX_PASSES && !signal.aborted; pass++) {
    const { begun } = projects;
    await projects.tick(true);
    // A slow visit begins its jobs late.
    while (projects.jobs.length > 0 && !signal.aborted)
      await Promise.race([Promise.all(projects.jobs), stopped]);
    if (projects.begun === begun) break;
  }
  return { projects: projects.count, runs, faults: projects.faults };
}
