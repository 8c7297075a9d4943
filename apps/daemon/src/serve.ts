// The daemon's main loop. A user has one daemon, which runs until it is stopped or a newer one replaces it.

import { existsSync, rmSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { AutomationRun } from "@lorepin/automations";
import { type DaemonState, daemonFile, runningDaemon } from "@lorepin/automations/internal";
import { refusal } from "@lorepin/core-store";
import { fileStamp, isOlderVersion, lock } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import type { DaemonInstallation, DaemonOptions } from "./context.ts";
import { ProjectPool } from "./project-pool.ts";

const TICK_MS = 1000;
/** Git's refs are checked only every few ticks, since that costs several times as much as the rest. */
const GIT_EVERY = 3;
const HANDOVER_MS = 90_000;
/** A limit for `--once`. Automations that trigger each other are capped well before it. */
const MAX_PASSES = 100;

const builtAt = ({ bundle }: DaemonInstallation): number => statSync(bundle).mtimeMs;

export function isOlder(daemon: DaemonState, program: DaemonInstallation): boolean {
  return daemon.version === program.version
    ? daemon.builtAt < builtAt(program)
    : isOlderVersion(daemon.version, program.version);
}

/** Takes the daemon's lock. An older daemon is asked to stop through a file, since its process id may be reused. */
async function takeOver({ program, env, log }: DaemonOptions): Promise<Disposable> {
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

/** Runs the daemon and returns why it ended. After "upgraded", the caller should restart it. */
export async function serve(options: DaemonOptions): Promise<"stopped" | "replaced" | "upgraded"> {
  const { program, env, log, signal } = options;
  keepHeapSmall();
  using _ = await takeOver(options);
  await using projects = new ProjectPool(options);
  const own = {
    pid: process.pid,
    version: program.version,
    builtAt: builtAt(program),
    startedAt: Date.now(),
  };
  const started = fileStamp(program.bundle);
  let [published, lastSeen] = ["", started];
  const publish = (): void => {
    const state = JSON.stringify({ ...own, faults: projects.errors } satisfies DaemonState);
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
      // Restart only once the new bundle has stopped changing and no job is running.
      const seen = fileStamp(program.bundle);
      if (seen && seen !== started && seen === lastSeen && projects.jobs.length === 0) return "upgraded";
      lastSeen = seen;
    }
    await setTimeout(TICK_MS, undefined, { signal }).catch(() => undefined);
  }
  return "stopped";
}

export interface PassResult {
  projects: number;
  /** How many runs ended in each way. */
  runs: Partial<Record<AutomationRun["outcome"], number>>;
  faults: Record<string, string>;
}

/** Runs all that is due, and all that this triggers. It is safe to call while a daemon is running. */
export async function serveOnce(options: DaemonOptions): Promise<PassResult> {
  const { signal } = options;
  const runs: PassResult["runs"] = {};
  const onRun = ({ outcome }: AutomationRun): void => {
    runs[outcome] = (runs[outcome] ?? 0) + 1;
  };
  await using projects = new ProjectPool({ ...options, isOnce: true, onRun });
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
  for (let pass = 0; pass < MAX_PASSES && !signal.aborted; pass++) {
    const { begun } = projects;
    await projects.tick(true);
    // Wait in a loop, since a slow visit may start more jobs.
    while (projects.jobs.length > 0 && !signal.aborted)
      await Promise.race([Promise.all(projects.jobs), stopped]);
    if (projects.begun === begun) break;
  }
  return { projects: projects.count, runs, faults: projects.errors };
}
