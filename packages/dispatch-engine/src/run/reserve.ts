// Sets money aside from the daily budget, for one call or for a client's whole run.

import { setTimeout } from "node:timers/promises";
import type { CallEnd, CallStart } from "@lorepin/llm";
import { withLedger } from "@lorepin/llm/internal";
import type { ActiveAttempt } from "./job.ts";

type Call = Pick<CallStart, "task" | "provider" | "model">;
export type EndCall = (end: CallEnd) => void;

/** Throws the signal's reason if it is aborted. */
export const wait = (ms: number, signal: AbortSignal): Promise<void> =>
  setTimeout(ms, undefined, { signal }).catch(() => signal.throwIfAborted());

/**
 * Reserves money in the ledger, and returns a function that ends the call. Returns `undefined` if other calls must
 * first release what they do not use, and throws `OVER_BUDGET` if that would not be enough.
 */
export function beginCall(
  { engine: { context, owner }, job }: ActiveAttempt,
  call: Call,
  usd: { atMost: number; daily: number },
): EndCall | undefined {
  const start = { ...call, ...owner, run: job.id, taskType: job.plan.task.type };
  const id = withLedger(context.env, (it) => it.beginInRun(start, usd));
  return id === undefined ? undefined : (end) => withLedger(context.env, (it) => it.finish(id, end));
}

/** Like `beginCall`, but waits for the other calls. `amount` is asked anew for each try. */
export async function reserve(
  attempt: ActiveAttempt,
  call: Call,
  amount: () => number,
  signal: AbortSignal,
): Promise<{ usd: number; end: EndCall }> {
  const { engine } = attempt;
  for (;;) {
    const usd = amount();
    const end = beginCall(attempt, call, { atMost: usd, daily: engine.config.dispatch.dailyUsd });
    if (end) return { usd, end };
    engine.notifyOnce("Waiting for other runs to give back what they have set aside of today's budget.");
    await wait(250, signal);
  }
}
