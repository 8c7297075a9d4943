// Every call of a run goes through here, so none is made that the limits do not cover.
import { explain, isLorepinError } from "@lorepin/core-store";
import { type Block, type Chat, callPrice, type FailureKind, type Turn } from "@lorepin/llm";
import { dollars, type Outcome, promptTokens, type Report, Stop, type Tokens, timed } from "./report.ts";
import type { CallEnd, CallStart, Spending } from "./services.ts";

/** What the API adds to a prompt that has tools. */
const PREAMBLE_TOKENS = 1000;
/** A reply that may not be this long is not worth asking for. */
const USEFUL_TOKENS = 256;

const OUTCOMES: Partial<Record<FailureKind, Outcome>> = { truncated: "cut_off", refused: "refused" };
/** These say nothing about the task. */
const OUTAGES: FailureKind[] = ["unauthorized", "unavailable", "rate_limited", "overloaded"];

export interface MeterOptions {
  chat: Chat;
  spending: Spending;
  call: Omit<CallStart, "provider" | "model">;
  limit: { usd: number; dailyUsd: number };
  report: Report;
  signal: AbortSignal;
  /** Told of what is set aside before a call, and of what is given back after it. */
  onCharge?(usd: number): void;
}

export class Meter {
  readonly #options: MeterOptions;
  /** With the most that it can have been, where the price or the usage is not known. */
  #spentUsd = 0;
  /** The last prompt: its size as sent, and in tokens as the API counted them. */
  #last = { bytes: 0, tokens: PREAMBLE_TOKENS };

  constructor(options: MeterOptions) {
    this.#options = options;
    options.report.costUsd = 0;
  }

  /** `stop` is set if the run must end with this reply. Throws a `Stop` if there is to be none. */
  async reply(turn: Turn): Promise<{ content: Block[]; stop?: Stop }> {
    const { chat, report, signal, limit } = this.#options;
    const bytes = Buffer.byteLength(JSON.stringify(turn));
    const { maxTokens, atMost } = this.#afford(turn, bytes);
    const finish = this.#begin(atMost);
    const startedAt = performance.now();
    const {
      content,
      tokens,
      failure,
      reason = "",
    } = await timed(report, "model", () => chat.reply({ ...turn, maxTokens }, signal));
    const cost = this.#charge(tokens, atMost);
    const outcome = signal.aborted && failure ? "stopped" : (failure ?? "ok");
    finish({ outcome, reason, tokens, ...cost, latencyMs: performance.now() - startedAt });
    signal.throwIfAborted();
    if (!failure || content.length > 0 || tokens?.input) report.turns++;
    if (tokens) this.#last = { bytes, tokens: promptTokens(tokens) + tokens.output };
    const isShortOfMoney =
      this.#spentUsd > limit.usd || (failure === "truncated" && maxTokens < turn.maxTokens);
    if (isShortOfMoney) return { content, stop: this.#overLimit() };
    if (!failure) return { content };
    const stop = OUTAGES.includes(failure)
      ? this.#outage("model_failed", reason)
      : new Stop(OUTCOMES[failure] ?? "model_failed", reason);
    return { content, stop };
  }

  /** Shortens the reply to what is left. The prompt is priced as if the cache missed, at a token for two new bytes. */
  #afford(turn: Turn, bytes: number): { maxTokens: number; atMost: number } {
    const { chat, limit } = this.#options;
    const prompt = this.#last.tokens + Math.ceil((bytes - this.#last.bytes) / 2);
    const priceWith = (output: number): number =>
      callPrice(chat.id, turn.isCached ? { input: 0, cacheWrite: prompt, output } : { input: prompt, output })
        .usd;
    const affordable = Math.floor(
      (limit.usd - this.#spentUsd - priceWith(0)) / (priceWith(1) - priceWith(0)),
    );
    if (affordable < Math.min(USEFUL_TOKENS, turn.maxTokens)) throw this.#overLimit();
    const maxTokens = Math.min(turn.maxTokens, affordable);
    return { maxTokens, atMost: priceWith(maxTokens) };
  }

  #begin(atMost: number): (end: CallEnd) => void {
    const { chat, spending, call, limit, onCharge } = this.#options;
    try {
      const finish = spending.begin(
        { ...call, provider: "anthropic", model: chat.id },
        { atMost, daily: limit.dailyUsd },
      );
      onCharge?.(atMost);
      return finish;
    } catch (error) {
      throw isLorepinError(error, "OVER_BUDGET") ? this.#outage("limit", explain(error)) : error;
    }
  }

  #charge(tokens: Tokens | undefined, atMost: number): Pick<CallEnd, "costUsd" | "countedUsd"> {
    const { chat, report, onCharge } = this.#options;
    const { usd, isListed } = tokens ? callPrice(chat.id, tokens) : { usd: atMost, isListed: false };
    const isKnown = isListed || usd === 0;
    for (const [kind, count] of Object.entries(tokens ?? {})) report.tokens[kind as keyof Tokens] += count;
    report.costUsd = isKnown && report.costUsd !== null ? report.costUsd + usd : null;
    this.#spentUsd += usd;
    onCharge?.(usd - atMost);
    return { countedUsd: usd, ...(isKnown && { costUsd: usd }) };
  }

  #overLimit(): Stop {
    const { usd } = this.#options.limit;
    return new Stop(
      "limit",
      `Its limit of ${dollars(usd)} covers no more (${dollars(this.#spentUsd)} used).`,
      "money",
    );
  }

  /** A task that has not had a turn stays queued. */
  #outage(outcome: Outcome, reason: string): Stop {
    return new Stop(this.#options.report.turns === 0 ? "postponed" : outcome, reason, "outage");
  }
}
