// How long background work waits after a model has failed. It is read from the ledger, so it spans all processes.

import { existsSync } from "node:fs";
import type { Env } from "@lorepin/core-store";
import { userStoreFile } from "@lorepin/core-store/internal";
import { withLedger } from "./ledger.ts";

const FIRST_WAIT_MS = 5 * 60_000;
const LONGEST_WAIT_MS = 6 * 3_600_000;
const CALLS_READ = 100;
/** These calls have no result yet, or were ended by Lorepin, so they say nothing about the model. */
const UNFINISHED = ["running", "stopped", "abandoned"];

export interface BackOff {
  /** The kind of the last failure. */
  outcome: string;
  reason: string;
  failedAt: number;
  until: number;
}

/**
 * The wait that is in force, if there is one. It doubles with each failure in a row, and is the longest at once when
 * the account is out of money. Any call that succeeds ends it. Without `model`, all the provider's models count.
 */
export function currentBackOff(env: Env, provider: string, model?: string): BackOff | undefined {
  if (!existsSync(userStoreFile(env))) return undefined;
  const calls = withLedger(env, (ledger) => ledger.latest(CALLS_READ))
    .filter((call) => call.provider === provider && call.model === (model ?? call.model))
    .filter((call) => !UNFINISHED.includes(call.outcome));
  const [last] = calls;
  if (!last || last.outcome === "ok") return undefined;
  const lastSuccess = calls.findIndex(({ outcome }) => outcome === "ok");
  const failures = lastSuccess === -1 ? calls.length : lastSuccess;
  const doubled = Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_WAIT_MS);
  const until = last.at + (last.outcome === "unpaid" ? LONGEST_WAIT_MS : doubled);
  // A failure that lies in the future was recorded by a wrong clock.
  if (Date.now() >= until || Date.now() < last.at) return undefined;
  return { outcome: last.outcome, reason: last.reason ?? "The last call failed.", failedAt: last.at, until };
}
