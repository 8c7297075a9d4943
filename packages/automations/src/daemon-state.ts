// A daemon holds a lock for as long as it lives, so a state file that a crash left behind is never believed.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@lorepin/core-store";
import { ifExists, isLocked, userDataFolder } from "@lorepin/core-store/internal";

/** What a running daemon writes to its state file. */
export interface DaemonState {
  pid: number;
  version: string;
  /** When its program was built or installed. */
  builtAt: number;
  startedAt: number;
  /** The current errors, by the project's root. */
  faults: Record<string, string>;
}

/** The path of one of the daemon's files, in the user's data folder. */
export const daemonFile = (env: Env, name: "lock" | "state.json" | "log" | "replace"): string =>
  join(userDataFolder(env), "daemon", name);

/** The state of the user's daemon, or `undefined` if none is running. */
export function runningDaemon(env: Env): DaemonState | undefined {
  const state =
    isLocked(daemonFile(env, "lock")) && ifExists(() => readFileSync(daemonFile(env, "state.json"), "utf8"));
  return state ? JSON.parse(state) : undefined;
}
