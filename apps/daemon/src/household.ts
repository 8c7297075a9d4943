import type { AutomationRun } from "@lorepin/automations";
import type { Env } from "@lorepin/core-store";
import type { Chores } from "./chores.ts";
import type { Log } from "./log.ts";

export const NEVER = Number.POSITIVE_INFINITY;
/** After a fault, and how often files are looked at if they cannot be watched. */
export const RETRY_MS = 15_000;

/** What all projects share. */
export interface Household {
  env: Env;
  log: Log;
  indexing: Chores;
  dispatching: Chores;
  /** A single pass: it waits for no interval, and watches nothing. */
  isOnce: boolean;
  /** Nothing more is begun. */
  closing: AbortSignal;
  /** Cuts off what is under way. */
  cut: AbortSignal;
  onRun(root: string, run: AutomationRun): void;
}
