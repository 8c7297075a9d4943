import type { AutomationRun } from "@lorepin/automations";
import type { Env, Installation } from "@lorepin/core-store";

export const NEVER = Number.POSITIVE_INFINITY;
/** The wait after an error. It is also how often files are checked if they cannot be watched. */
export const RETRY_MS = 15_000;

/** The copy of Lorepin that is running. */
export interface DaemonInstallation extends Installation {
  /** The file that holds the daemon's code. An upgrade replaces it. */
  bundle: string;
}

/** What a daemon is started with. */
export interface DaemonOptions {
  program: DaemonInstallation;
  env: Env;
  log(text: string): void;
  /** Tells the daemon to stop. No work is started after that. */
  signal: AbortSignal;
  /** Set for `--once`, which waits for no interval and watches no files. */
  isOnce?: boolean;
  onRun?(run: AutomationRun): void;
}

/** What the workers of all projects share. */
export interface DaemonContext extends DaemonOptions {
  indexing: SubprocessQueue;
  dispatching: SubprocessQueue;
  syncing: SubprocessQueue;
  /** Ends the runs that are still under way, a little after `signal`. */
  killSignal: AbortSignal;
}

/** Queues a `lorepin` command, to be run in the folder `root`. Its result is `undefined` if the daemon is stopping. */
export type SubprocessQueue = (
  root: string,
  args: string[],
) => Promise<{ isOk: boolean; output: string } | undefined>;
