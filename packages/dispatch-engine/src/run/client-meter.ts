// Counts what a client's run uses. The client makes the calls, so the run's whole allowance is reserved before it starts.

import { explain, isLorepinError } from "@lorepin/core-store";
import { dollars, plural } from "@lorepin/core-store/internal";
import { withLedger } from "@lorepin/llm/internal";
import { RESERVATION_TASK } from "@lorepin/telemetry/internal";
import type { ReplyTokens } from "../clients/client.ts";
import type { RunTokens } from "../queue/report.ts";
import type { ActiveAttempt } from "./job.ts";
import { beginCall, type EndCall, reserve } from "./reserve.ts";
import { RunStopped } from "./stop.ts";

const KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;
/** The clients do not say how long a call took. The ledger stores this as no value. */
const UNKNOWN_MS = Number.NaN;
/** The ledger lets a reservation lapse unless it is renewed, since its runner may have been killed. */
const RENEW_MS = 60_000;

function allowanceOf({ engine, job }: ActiveAttempt): number {
  const daily = engine.config.dispatch.dailyUsd;
  const left = Math.floor((daily - withLedger(engine.context.env, (it) => it.usdToday())) * 1e6 - 1) / 1e6;
  if (left <= 0) throw new RunStopped("postponed", `The daily budget of $${daily} is used up.`, "outage");
  return Math.min(job.usd, left);
}

export class ClientMeter implements Disposable {
  readonly #attempt: ActiveAttempt;
  readonly #limits = new AbortController();
  /** The run's own limit, or what is left of today's budget if that is less. */
  readonly #allowance: number;
  readonly #updateReservation: EndCall;
  readonly #renewal: NodeJS.Timeout;
  #spentUsd = 0;

  private constructor(attempt: ActiveAttempt, allowance: number, updateReservation: EndCall) {
    this.#attempt = attempt;
    this.#allowance = allowance;
    this.#updateReservation = updateReservation;
    this.#renew();
    this.#renewal = setInterval(() => this.#renew(), RENEW_MS);
  }

  /** Waits while what other runs have set aside leaves too little of today's budget. */
  static async open(attempt: ActiveAttempt): Promise<ClientMeter> {
    const { job, report } = attempt;
    report.costUsd = 0;
    const call = { task: RESERVATION_TASK, provider: job.plan.runner, model: "" };
    try {
      const { usd, end } = await reserve(attempt, call, () => allowanceOf(attempt), job.signal);
      return new ClientMeter(attempt, usd, end);
    } catch (error) {
      throw isLorepinError(error, "OVER_BUDGET")
        ? new RunStopped("postponed", explain(error), "outage")
        : error;
    }
  }

  /** It is aborted with a `RunStopped` once the run has passed a limit. */
  get signal(): AbortSignal {
    return this.#limits.signal;
  }

  addReply(model: string, tokens: ReplyTokens): void {
    const { job, report } = this.#attempt;
    const { turns } = job.plan.agent.limits;
    report.model = model;
    report.turns++;
    this.#charge(tokens);
    if (report.turns > turns)
      this.#limits.abort(new RunStopped("limit", `It reached its limit of ${plural(turns, "turn")}.`));
    if (this.#spentUsd > this.#allowance) this.#limits.abort(this.#overLimit());
  }

  /** Counts what the client's own sum has beyond its replies, such as a call that shortened the conversation. */
  settle(total: RunTokens): void {
    const { engine, report } = this.#attempt;
    if (report.turns === 0 && total.output > 0)
      engine.notifyOnce("The client did not report its replies as they came, so only the time limit held.");
    const rest = { ...total };
    for (const kind of KINDS) rest[kind] = Math.max(0, total[kind] - report.tokens[kind]);
    if (KINDS.some((kind) => rest[kind] > 0)) this.#charge(rest);
  }

  [Symbol.dispose](): void {
    clearInterval(this.#renewal);
    this.#updateReservation({ outcome: "ok", countedUsd: 0, latencyMs: UNKNOWN_MS });
  }

  #charge(tokens: ReplyTokens): void {
    const { engine, job, report } = this.#attempt;
    report.model ??= "an unknown model";
    const { model } = report;
    const { usd, isListed } = engine.prices.forLimit(model, tokens);
    for (const kind of KINDS) report.tokens[kind] += tokens[kind];
    report.costUsd = isListed && report.costUsd !== null ? report.costUsd + usd : null;
    this.#spentUsd += usd;
    const call = { task: job.purpose, provider: job.plan.runner, model };
    const cost = { countedUsd: usd, ...(isListed && { costUsd: usd }) };
    beginCall(this.#attempt, call, { atMost: 0, daily: 0 })?.({
      outcome: "ok",
      tokens,
      ...cost,
      latencyMs: UNKNOWN_MS,
    });
    this.#renew();
  }

  #renew(): void {
    const left = Math.max(0, this.#allowance - this.#spentUsd);
    try {
      this.#updateReservation({ outcome: "reserved", countedUsd: left, latencyMs: UNKNOWN_MS });
    } catch (error) {
      this.#limits.abort(error);
    }
  }

  #overLimit(): RunStopped {
    const { engine, job } = this.#attempt;
    if (this.#allowance < job.usd)
      return new RunStopped(
        "limit",
        `The daily budget of $${engine.config.dispatch.dailyUsd} is used up.`,
        "outage",
      );
    const reason = `Its limit of ${dollars(job.usd)} covers no more (${dollars(this.#spentUsd)} used).`;
    return new RunStopped("limit", reason, "money");
  }
}
