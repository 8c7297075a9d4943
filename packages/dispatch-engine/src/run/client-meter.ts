// Counts what a client's run uses. The client makes the calls, so the run's whole allowance is reserved before it starts.

import { dollars, plural } from "@lorepin/core-store/internal";
import type { CallEnd } from "@lorepin/llm";
import { withLedger } from "@lorepin/llm/internal";
import { RESERVATION_TASK } from "@lorepin/telemetry/internal";
import type { ReplyTokens } from "../clients/client.ts";
import type { RunTokens } from "../queue/report.ts";
import type { ActiveAttempt } from "./job.ts";
import { beginCall } from "./metered-chat.ts";
import { RunStopped } from "./stop.ts";

const KINDS = ["input", "output", "cacheRead", "cacheWrite"] as const;
/** The clients do not say how long a call took. The ledger stores this as no value. */
const UNKNOWN_MS = Number.NaN;

export class ClientMeter implements Disposable {
  readonly #attempt: ActiveAttempt;
  readonly #limits = new AbortController();
  /** The run's own limit, or what is left of today's budget if that is less. */
  readonly #allowance: number;
  readonly #updateReservation: (end: CallEnd) => void;
  #spentUsd = 0;

  constructor(attempt: ActiveAttempt) {
    const { engine, job, report } = attempt;
    const daily = engine.config.dispatch.dailyUsd;
    const leftToday =
      Math.floor((daily - withLedger(engine.context.env, (it) => it.usdToday())) * 1e6 - 1) / 1e6;
    report.costUsd = 0;
    this.#attempt = attempt;
    this.#allowance = Math.min(job.usd, leftToday);
    const call = { task: RESERVATION_TASK, provider: job.plan.runner, model: "" };
    const update = leftToday > 0 && beginCall(attempt, call, { atMost: this.#allowance, daily });
    if (!update) {
      const reason = `The daily budget of $${daily} is used up, or set aside for other runs.`;
      throw new RunStopped("postponed", reason, "outage");
    }
    this.#updateReservation = update;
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
    const left = Math.max(0, this.#allowance - this.#spentUsd);
    this.#updateReservation({ outcome: "running", countedUsd: left, latencyMs: UNKNOWN_MS });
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
