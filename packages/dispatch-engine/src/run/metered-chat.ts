// Every model call of a run goes through here, so that none is made which the limits do not cover.
import { explain, isLorepinError } from "@lorepin/core-store";
import { dollars } from "@lorepin/core-store/internal";
import type { CallEnd, Chat, ChatTurn } from "@lorepin/llm";
import type { ContentBlock, FailureKind } from "@lorepin/llm/internal";
import { promptTokens, type RunOutcome, type RunTokens, timed } from "../queue/report.ts";
import type { ActiveAttempt } from "./job.ts";
import { type EndCall, reserve, wait } from "./reserve.ts";
import { RunStopped } from "./stop.ts";

/** The tokens that the API adds to a prompt that has tools. */
const PREAMBLE_TOKENS = 1000;
/** If the budget does not cover a reply of this length, the call is not worth making. */
const USEFUL_TOKENS = 256;

/** The waits before further tries, once the SDK's own quick retries have failed. */
const RETRY_AFTER_MS = [1000, 4000, 15_000];

type MeteredReply = Awaited<ReturnType<Chat["reply"]>> & { isShortened: boolean };

const OUTCOMES: Partial<Record<FailureKind, RunOutcome>> = { truncated: "cut_off", refused: "refused" };
/** These failures are not caused by the task. */
const OUTAGES: FailureKind[] = ["unauthorized", "unpaid", "unavailable", "rate_limited", "overloaded"];

export class MeteredChat {
  readonly #attempt: ActiveAttempt;
  readonly #signal: AbortSignal;
  readonly #chat: Chat;
  /** Where a call's price or usage is unknown, this counts the most that it can have cost. */
  #spentUsd = 0;
  /** The last prompt: its size as sent, and in tokens as the API counted them. */
  #last = { bytes: 0, tokens: PREAMBLE_TOKENS };

  constructor(attempt: ActiveAttempt, signal: AbortSignal) {
    this.#attempt = attempt;
    this.#signal = signal;
    this.#chat = attempt.engine.chat(attempt.job.plan);
    attempt.report.costUsd = 0;
  }

  /** `stop` is set if the run must end with this reply. Throws `RunStopped` if no call may be made. */
  async reply(turn: ChatTurn): Promise<{ content: ContentBlock[]; stop?: RunStopped }> {
    let reply = await this.#call(turn);
    for (const ms of RETRY_AFTER_MS) {
      if (!this.#isWorthRetrying(reply)) break;
      await timed(this.#attempt.report, "model", () => wait(ms, this.#signal));
      reply = await this.#call(turn);
    }
    return { content: reply.content, stop: this.#stopFor(reply) };
  }

  async #call(turn: ChatTurn): Promise<MeteredReply> {
    const { report } = this.#attempt;
    const signal = this.#signal;
    const bytes = Buffer.byteLength(JSON.stringify(turn));
    const { maxTokens, atMost } = this.#fitToBudget(turn, bytes);
    const finish = await this.#reserve(atMost);
    const startedAt = performance.now();
    const reply = await timed(report, "model", () => this.#chat.reply({ ...turn, maxTokens }, signal));
    const { content, tokens, failure, reason } = reply;
    const cost = this.#charge(tokens, atMost);
    const outcome = signal.aborted && failure ? "stopped" : (failure ?? "ok");
    finish({ outcome, reason, tokens, ...cost, latencyMs: performance.now() - startedAt });
    signal.throwIfAborted();
    const isAnswered = !failure || content.length > 0 || Boolean(tokens?.input);
    if (isAnswered) report.turns++;
    if (isAnswered && tokens) this.#last = { bytes, tokens: promptTokens(tokens) + tokens.output };
    return { ...reply, isShortened: maxTokens < turn.maxTokens };
  }

  /** An API that was never reachable is not retried, since the cause is probably a wrong address or no network. */
  #isWorthRetrying({ failure }: MeteredReply): boolean {
    if (failure === "unavailable") return this.#hasBegun();
    return failure === "rate_limited" || failure === "overloaded";
  }

  #stopFor({ failure, reason = "", tokens, isShortened }: MeteredReply): RunStopped | undefined {
    if (this.#spentUsd > this.#attempt.job.usd || (failure === "truncated" && isShortened))
      return this.#overLimit();
    if (!failure) return undefined;
    // A reply that broke off has no usage. That is no outage, since the API did answer and the next task may get through.
    if (OUTAGES.includes(failure) && tokens) return this.#outage("model_failed", reason);
    return new RunStopped(OUTCOMES[failure] ?? "model_failed", reason);
  }

  #hasBegun(): boolean {
    return this.#attempt.report.turns > 0 || this.#spentUsd > 0;
  }

  /** Limits the reply to the money that is left. The prompt is priced as a cache miss, at a token for every two new bytes. */
  #fitToBudget(turn: ChatTurn, bytes: number): { maxTokens: number; atMost: number } {
    const { engine, job } = this.#attempt;
    const prompt = this.#last.tokens + Math.ceil((bytes - this.#last.bytes) / 2);
    const input = turn.isCached ? { input: 0, cacheWrite: prompt } : { input: prompt };
    const priceWith = (output: number): number =>
      engine.prices.forLimit(this.#chat.id, { ...input, output }).usd;
    // The user may have priced the output at nothing.
    const perToken = Math.max(priceWith(1) - priceWith(0), Number.EPSILON);
    const affordable = Math.floor((job.usd - this.#spentUsd - priceWith(0)) / perToken);
    if (affordable < Math.min(USEFUL_TOKENS, turn.maxTokens)) throw this.#overLimit();
    const maxTokens = Math.min(turn.maxTokens, affordable);
    return { maxTokens, atMost: priceWith(maxTokens) };
  }

  async #reserve(atMost: number): Promise<EndCall> {
    const { job } = this.#attempt;
    const call = { task: job.purpose, provider: "anthropic", model: this.#chat.id };
    try {
      const { end } = await reserve(this.#attempt, call, () => atMost, this.#signal);
      job.onCharge?.(atMost);
      return end;
    } catch (error) {
      throw isLorepinError(error, "OVER_BUDGET") ? this.#outage("limit", explain(error)) : error;
    }
  }

  #charge(tokens: RunTokens | undefined, atMost: number): Pick<CallEnd, "costUsd" | "countedUsd"> {
    const { engine, job, report } = this.#attempt;
    const { usd, isListed } = tokens
      ? engine.prices.forLimit(this.#chat.id, tokens)
      : { usd: atMost, isListed: false };
    const isKnown = isListed || usd === 0;
    for (const [kind, count] of Object.entries(tokens ?? {})) report.tokens[kind as keyof RunTokens] += count;
    report.costUsd = isKnown && report.costUsd !== null ? report.costUsd + usd : null;
    this.#spentUsd += usd;
    job.onCharge?.(usd - atMost);
    return { countedUsd: usd, ...(isKnown && { costUsd: usd }) };
  }

  #overLimit(): RunStopped {
    const reason = `Its limit of ${dollars(this.#attempt.job.usd)} covers no more (${dollars(this.#spentUsd)} used).`;
    return new RunStopped("limit", reason, "money");
  }

  /** A task that has cost nothing yet stays queued. */
  #outage(outcome: RunOutcome, reason: string): RunStopped {
    return new RunStopped(this.#hasBegun() ? outcome : "postponed", reason, "outage");
  }
}
