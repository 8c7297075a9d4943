import { type Env, LorepinError, redact } from "@lorepin/core-store";
import * as z from "zod";
import { modelId, type ProviderName } from "./models.ts";
import {
  type CallUsage,
  describeFailure,
  type FailureKind,
  type ModelQuestion,
  type Provider,
  type ProviderFailure,
  type ProviderReply,
  rootCauseMessage,
} from "./provider.ts";

/** A model on the user's own machine is slow, and may have to be loaded first. */
const TIMEOUT_MS: Record<ProviderName, number> = { anthropic: 45_000, "claude-cli": 90_000, ollama: 180_000 };

/** Each provider is loaded on demand: the SDK alone takes longer to start than a command takes to run. */
const PROVIDER_LOADERS: Record<ProviderName, () => Promise<Provider>> = {
  anthropic: async () => (await import("./anthropic.ts")).askAnthropic,
  ollama: async () => (await import("./ollama.ts")).askOllama,
  "claude-cli": async () => (await import("./claude-cli.ts")).askClaudeCli,
};

/** How one call ended, and what it used. */
export interface CallReport extends CallUsage {
  outcome: "ok" | FailureKind;
  reason?: string;
  latencyMs: number;
}

/** Which model to call, and where. */
export interface ModelOptions {
  provider: ProviderName;
  model?: string;
  url?: string;
  env: Env;
  /** For the whole call, retries included. */
  timeoutMs?: number;
}

/** A model that answers with structured data. */
export interface Model {
  provider: ProviderName;
  id: string;
  /**
   * Returns an answer of the question's shape, or throws a `MODEL_FAILED` error that says why there is none. The prompt
   * is redacted first. `report` is called for every call, failed ones too.
   */
  ask<Answer>(question: ModelQuestion<Answer>, report?: (call: CallReport) => void): Promise<Answer>;
}

function parseAnswer<Answer>(
  reply: ProviderReply,
  schema: z.ZodType<Answer>,
): { answer: Answer } | ProviderFailure {
  if ("failure" in reply) return reply;
  try {
    return { answer: schema.parse(JSON.parse(reply.text)) };
  } catch {
    return { failure: "malformed" };
  }
}

/** Makes a `Model` that has no budget and no ledger. Features use `openModel` instead. */
export function createModel(options: ModelOptions): Model {
  const { provider, model, url, env, timeoutMs = TIMEOUT_MS[provider] } = options;
  const id = modelId(provider, model);
  const call = async (question: ModelQuestion): Promise<ProviderReply> => {
    const [ask, timeout] = [await PROVIDER_LOADERS[provider](), AbortSignal.timeout(timeoutMs)];
    const signal = AbortSignal.any([timeout, question.signal ?? timeout]);
    const { $schema: _dialect, ...shape } = z.toJSONSchema(question.schema);
    const schema = { ...shape, type: "object" } as const;
    const reply = await ask(
      { ...question, prompt: redact(question.prompt), schema },
      { model: id, url, env, signal },
    ).catch((error): ProviderReply => ({ failure: "error", detail: rootCauseMessage(error) }));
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
      const result = parseAnswer(reply, question.schema);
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
