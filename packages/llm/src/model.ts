import { type Env, LorepinError, redact } from "@lorepin/core-store";
import * as z from "zod";
import { describeFailure } from "./failures.ts";
import { modelId, type ProviderName } from "./models.ts";
import {
  type CallUsage,
  type FailureKind,
  type ModelQuestion,
  type Provider,
  type Reply,
  rootMessage,
} from "./provider.ts";

/** A model on the user's own machine is slow, and may have to be loaded first. */
const TIMEOUT_MS: Record<ProviderName, number> = { anthropic: 45_000, "claude-cli": 90_000, ollama: 180_000 };

/** Loaded when asked for: the SDK alone takes longer to start than a command takes to run. */
const PROVIDERS: Record<ProviderName, () => Promise<Provider>> = {
  anthropic: async () => (await import("./anthropic.ts")).askAnthropic,
  ollama: async () => (await import("./ollama.ts")).askOllama,
  "claude-cli": async () => (await import("./claude-cli.ts")).askClaudeCli,
};

export interface CallReport extends CallUsage {
  outcome: "ok" | FailureKind;
  reason?: string;
  latencyMs: number;
}

export interface ModelOptions {
  provider: ProviderName;
  model?: string;
  url?: string;
  env: Env;
  /** For the whole call, retries included. */
  timeoutMs?: number;
}

export interface Model {
  provider: ProviderName;
  id: string;
  /**
   * Gives an answer of the question's shape, or throws a `MODEL_FAILED` error that says why there is none. The
   * prompt is redacted first. `report` hears of every call, failed ones too.
   */
  ask<Answer>(question: ModelQuestion<Answer>, report?: (call: CallReport) => void): Promise<Answer>;
}

function parseAnswer<Answer>(
  reply: Reply,
  { schema }: ModelQuestion<Answer>,
): { answer: Answer } | Extract<Reply, { failure: unknown }> {
  if ("failure" in reply) return reply;
  try {
    return { answer: schema.parse(JSON.parse(reply.text)) };
  } catch {
    return { failure: "malformed" };
  }
}

export function createModel({
  provider,
  model,
  url,
  env,
  timeoutMs = TIMEOUT_MS[provider],
}: ModelOptions): Model {
  const id = modelId(provider, model);
  const call = async (question: ModelQuestion): Promise<Reply> => {
    const [ask, timeout] = [await PROVIDERS[provider](), AbortSignal.timeout(timeoutMs)];
    const signal = AbortSignal.any([timeout, question.signal ?? timeout]);
    const { $schema: _dialect, ...shape } = z.toJSONSchema(question.schema);
    const schema = { ...shape, type: "object" } as const;
    const reply = await ask(
      { ...question, prompt: redact(question.prompt), schema },
      { model: id, url, env, signal },
    ).catch((error): Reply => ({ failure: "error", detail: rootMessage(error) }));
    return timeout.aborted && "failure" in reply ? { failure: "timeout" } : reply;
  };
  return {
    provider,
    id,
    async ask(question, report) {
      const startedAt = performance.now();
      const reply = await call(question);
      const usage = {
        tokens: reply.tokens,
        costUsd: reply.costUsd,
        latencyMs: performance.now() - startedAt,
      };
      const result = parseAnswer(reply, question);
      if ("answer" in result) {
        report?.({ ...usage, outcome: "ok" });
        return result.answer;
      }
      const { reason, hint } = describeFailure(result.failure, result.detail);
      report?.({ ...usage, outcome: result.failure, reason });
      throw new LorepinError("MODEL_FAILED", reason, { hint });
    },
  };
}
