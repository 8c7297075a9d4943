import { clip, type Env, LorepinError, oneLine, redact } from "@lorepin/core-store";
import * as z from "zod";
import { modelId, type ProviderName } from "./models.ts";
import {
  type FailureKind,
  type Provider,
  type Question,
  type Reply,
  rootMessage,
  type Usage,
} from "./provider.ts";

/** A model on the user's own machine is slow, and may have to be loaded first. */
const TIMEOUT_MS: Record<ProviderName, number> = { anthropic: 45_000, "claude-cli": 90_000, ollama: 180_000 };

/** Loaded when asked for: the SDK alone takes longer to start than a command takes to run. */
const PROVIDERS: Record<ProviderName, () => Promise<Provider>> = {
  anthropic: async () => (await import("./anthropic.ts")).askAnthropic,
  ollama: async () => (await import("./ollama.ts")).askOllama,
  "claude-cli": async () => (await import("./claude-cli.ts")).askClaudeCli,
};

const AGAIN = "Try again later.";
const FAILURES: Record<FailureKind, [cause: string, hint: string]> = {
  unavailable: ["The model could not be reached", "Check the connection and the llm settings."],
  unauthorized: ["The model needs a valid key", "Set one, or choose another llm.provider."],
  rate_limited: ["The model's rate limit was reached", AGAIN],
  overloaded: ["The model is overloaded", AGAIN],
  timeout: ["The model did not answer in time", AGAIN],
  refused: ["The model refused to answer", "Another llm.model may."],
  truncated: ["The model's reply was cut off", "Another llm.model may be briefer."],
  malformed: ["The model's reply was not in the form asked for", "Try again, or choose another llm.model."],
  error: ["The model call failed", "Check the llm settings, or try again later."],
};

export interface CallReport extends Usage {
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
  ask<Answer>(question: Question<Answer>, report?: (call: CallReport) => void): Promise<Answer>;
}

function parseAnswer<Answer>(
  reply: Reply,
  { schema }: Question<Answer>,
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
  const call = async (question: Question): Promise<Reply> => {
    const [ask, signal] = [await PROVIDERS[provider](), AbortSignal.timeout(timeoutMs)];
    const { $schema: _dialect, ...shape } = z.toJSONSchema(question.schema);
    const schema = { ...shape, type: "object" } as const;
    const reply = await ask(
      { ...question, prompt: redact(question.prompt), schema },
      { model: id, url, env, signal },
    ).catch((error): Reply => ({ failure: "error", detail: rootMessage(error) }));
    return signal.aborted && "failure" in reply ? { failure: "timeout" } : reply;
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
      const [cause, hint] = FAILURES[result.failure];
      const reason = `${cause}${result.detail ? ` (${clip(oneLine(redact(result.detail.slice(0, 10_000))), 300)})` : ""}.`;
      report?.({ ...usage, outcome: result.failure, reason });
      throw new LorepinError("MODEL_FAILED", reason, { hint });
    },
  };
}
