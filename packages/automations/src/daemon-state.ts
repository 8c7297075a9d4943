// Whether a daemon is running. It holds a lock for as long as it lives, so a crash leaves nothing that could mislead.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { ifExists, isLocked, userDataFolder } from "@lorepin/core-store/internal";

export interface DaemonState {
  pid: number;
  version: string;
  /** When its program was built or installed. */
  builtAt: number;
  startedAt: number;
  /** What is wrong with each project that has a fault, by its root. */
  faults: Record<string, string>;
}

export const daemonFile = (env: Env, name: "lock" | "state.json" | "log" | "replace"): string =>
  join(userDataFolder(env), "daemon", name);

export function runningDaemon(env: Env): DaemonState | undefined {
  const state =
    isLocked(daemonFile(env, "lock")) && ifExists(() => readFileSync(daemonFile(env, "state.json"), "utf8"));
  return state ? JSON.parse(state) : undefined;
}
