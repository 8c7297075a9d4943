// Every call of a run goes through here, so none is made that the limits do not cover.
import { setTimeout } from "node:timers/promises";
import { explain, isLorepinError } from "@lorepin/core-store";
import { dollars } from "@lorepin/core-store/internal";
import type { Chat } from "@lorepin/llm";
import type { CallEnd, ChatTurn, ContentBlock, FailureKind } from "@lorepin/llm/internal";
import type { Attempt } from "./job.ts";
import { type Outcome, promptTokens, type Tokens, timed } from "./report.ts";
import { Stop } from "./stop.ts";

/** What the API adds to a prompt that has tools. */
const PREAMBLE_TOKENS = 1000;
/** A reply that may not be this long is not worth asking for. */
const USEFUL_TOKENS = 256;

/** After the SDK's own quick tries. */
const RETRY_AFTER_MS = [1000, 4000, 15_000];

type Reply = Awaited<ReturnType<Chat["reply"]>> & { isShortened: boolean };

const OUTCOMES: Partial<Record<FailureKind, Outcome>> = { truncated: "cut_off", refused: "refused" };
/** These say nothing about the task. */
const OUTAGES: FailureKind[] = ["unauthorized", "unpaid", "unavailable", "rate_limited", "overloaded"];

export class Meter {
  readonly #attempt: Attempt;
  readonly #signal: AbortSignal;
  readonly #chat: Chat;
  /** With the most that it can have been, where the price or the usage is not known. */
  #spentUsd = 0;
  /** The last prompt: its size as sent, and in tokens as the API counted them. */
  #last = { bytes: 0, tokens: PREAMBLE_TOKENS };

  constructor(attempt: Attempt, signal: AbortSignal) {
    this.#attempt = attempt;
    this.#signal = signal;
    this.#chat = attempt.engine.chat(attempt.job.plan);
    attempt.report.costUsd = 0;
  }

  /** `stop` is set if the run must end with this reply. Throws a `Stop` if there is to be none. */
  async reply(turn: ChatTurn): Promise<{ content: ContentBlock[]; stop?: Stop }> {
    let reply = await this.#call(turn);
    for (const ms of RETRY_AFTER_MS) {
      if (!this.#isWorthRetrying(reply)) break;
      await timed(this.#attempt.report, "model", () => this.#wait(ms));
      reply = await this.#call(turn);
    }
    return { content: reply.content, stop: this.#stopFor(reply) };
  }

  async #call(turn: ChatTurn): Promise<Reply> {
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

  /** An API that cannot be reached from the start is more likely a wrong address, or no network. */
  #isWorthRetrying({ failure }: Reply): boolean {
    return (
      failure === "rate_limited" ||
      failure === "overloaded" ||
      (failure === "unavailable" && this.#hasBegun())
    );
  }

  #stopFor({ failure, reason = "", tokens, isShortened }: Reply): Stop | undefined {
    if (this.#spentUsd > this.#attempt.job.usd || (failure === "truncated" && isShortened))
      return this.#overLimit();
    if (!failure) return undefined;
    // A reply that broke off has no usage. It was begun, and the next task's may well get through.
    if (OUTAGES.includes(failure) && tokens) return this.#outage("model_failed", reason);
    return new Stop(OUTCOMES[failure] ?? "model_failed", reason);
  }

  #hasBegun(): boolean {
    return this.#attempt.report.turns > 0 || this.#spentUsd > 0;
  }

  #wait(ms: number): Promise<void> {
    return setTimeout(ms, undefined, { signal: this.#signal }).catch(() => this.#signal.throwIfAborted());
  }

  /** Shortens the reply to what is left. The prompt is priced as if the cache missed, at a token for two new bytes. */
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

  async #reserve(atMost: number): Promise<(end: CallEnd) => void> {
    const { engine, job } = this.#attempt;
    const call = { task: job.purpose, provider: "anthropic", model: this.#chat.id, run: job.id };
    try {
      for (;;) {
        const finish = engine.beginCall(job.plan, call, { atMost, daily: engine.config.dispatch.dailyUsd });
        if (finish) {
          job.onCharge?.(atMost);
          return finish;
        }
        engine.sayOnce("Waiting for other calls to give back what they have set aside of today's budget.");
        await this.#wait(250);
      }
    } catch (error) {
      throw isLorepinError(error, "OVER_BUDGET") ? this.#outage("limit", explain(error)) : error;
    }
  }

  #charge(tokens: Tokens | undefined, atMost: number): Pick<CallEnd, "costUsd" | "countedUsd"> {
    const { engine, job, report } = this.#attempt;
    const { usd, isListed } = tokens
      ? engine.prices.forLimit(this.#chat.id, tokens)
      : { usd: atMost, isListed: false };
    const isKnown = isListed || usd === 0;
    for (const [kind, count] of Object.entries(tokens ?? {})) report.tokens[kind as keyof Tokens] += count;
    report.costUsd = isKnown && report.costUsd !== null ? report.costUsd + usd : null;
    this.#spentUsd += usd;
    job.onCharge?.(usd - atMost);
    return { countedUsd: usd, ...(isKnown && { costUsd: usd }) };
  }

  #overLimit(): Stop {
    const reason = `Its limit of ${dollars(this.#attempt.job.usd)} covers no more (${dollars(this.#spentUsd)} used).`;
    return new Stop("limit", reason, "money");
  }

  /** A task that has cost nothing yet stays queued. */
  #outage(outcome: Outcome, reason: string): Stop {
    return new Stop(this.#hasBegun() ? outcome : "postponed", reason, "outage");
  }
}
