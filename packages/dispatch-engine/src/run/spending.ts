import type { Context, Env } from "@lorepin/core-store";
import type { CallEnd, CallStart } from "@lorepin/llm/internal";
import { callOwner, withLedger } from "@lorepin/llm/internal";
/** The dispatched agents' calls on the ledger. */
export class Spending {
  readonly #env: Env;
  readonly #owner: Pick<CallStart, "project" | "projectId">;

  constructor(context: Context) {
    this.#env = context.env;
    this.#owner = callOwner(context);
  }

  /**
   * Sets money aside, and returns the way to end the call; or `undefined`, if other calls must first give back what they
   * do not use. Throws `OVER_BUDGET` if that would not be enough.
   */
  begin(call: RunCall, usd: { atMost: number; daily: number }): ((end: CallEnd) => void) | undefined {
    const id = withLedger(this.#env, (it) => it.beginInRun({ ...call, ...this.#owner }, usd));
    return id === undefined ? undefined : (end) => withLedger(this.#env, (it) => it.finish(id, end));
  }
}

/** A call that is part of an agent's run. */
export type RunCall = Required<Omit<CallStart, "project" | "projectId">>;
