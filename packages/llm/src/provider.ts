import { type Env, isLorepinError, redact } from "@lorepin/core-store";
import { clip, oneLine, ProxyError } from "@lorepin/core-store/internal";
import type * as z from "zod";

/** A prompt, with the shape that its answer must have. */
export interface ModelQuestion<Answer = unknown> {
  system: string;
  prompt: string;
  /** The shape of the answer: an object. */
  schema: z.ZodType<Answer>;
  maxTokens: number;
  /** Ends the call before its time limit. */
  signal?: AbortSignal;
}

/** The tokens of one call. `input` does not include those read from the cache or written to it. */
export interface CallTokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** What a call used. `costUsd` is as the provider states it, or for an agent's call by the list price. */
export interface CallUsage {
  /** Missing if the call may have cost something and the provider did not say how much. */
  tokens?: CallTokens;
  costUsd?: number;
}

const AGAIN = "Try again later.";
const FAILURES = {
  unavailable: ["The model could not be reached", "Check the connection and the llm settings."],
  unauthorized: ["The model needs a valid key", "Set one, or choose another llm.provider."],
  unpaid: [
    "The model's account has reached its spending limit or has no credit left",
    "Raise the limit, add credit, or wait until the limit resets.",
  ],
  rate_limited: ["The model's rate limit was reached", AGAIN],
  overloaded: ["The model is overloaded", AGAIN],
  timeout: ["The model did not answer in time", AGAIN],
  refused: ["The model refused to answer", "Another llm.model may."],
  truncated: ["The model's reply was cut off", "Another llm.model may be briefer."],
  malformed: ["The model's reply was not in the form asked for", "Try again, or choose another llm.model."],
  error: ["The model call failed", "Check the llm settings, or try again later."],
} satisfies Record<string, [cause: string, hint: string]>;

/** Why a call failed. */
export type FailureKind = keyof typeof FAILURES;

/** The answer as JSON text, or else what went wrong. A refused or cut-off reply is paid for too, so it has usage. */
export type ProviderReply = (CallUsage & { text: string }) | ProviderFailure;
export type ProviderFailure = CallUsage & { failure: FailureKind; detail?: string };

export interface ProviderConnection {
  model: string;
  url?: string;
  env: Env;
  signal: AbortSignal;
}

/** A question whose shape is JSON Schema. */
export type ProviderRequest = Omit<ModelQuestion, "schema"> & { schema: { type: "object" } };

export type Provider = (request: ProviderRequest, connection: ProviderConnection) => Promise<ProviderReply>;

const NO_USAGE: CallUsage = { tokens: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } };

/** A request that failed before any model saw it, and so cost nothing. */
export const rejected = (failure: FailureKind, detail: string): ProviderFailure => ({
  ...NO_USAGE,
  failure,
  detail,
});

/**
 * An empty balance, or a limit that the account's owner set, comes as a bad request. The monthly cap of the account's
 * tier comes as a 429 of the same type as a rate limit, and only its code and its words tell the two apart.
 */
const OUT_OF_MONEY = /spend_limit_reached|usage_limit_reached|credit balance|API usage limits/i;

/** `said` is the error's message and code, or its whole body. */
export function failureOfStatus(status: number, said = ""): FailureKind {
  if (status === 401 || status === 403) return "unauthorized";
  if (status === 402 || ((status === 400 || status === 429) && OUT_OF_MONEY.test(said))) return "unpaid";
  if (status === 429) return "rate_limited";
  return status === 503 || status === 529 ? "overloaded" : "error";
}

/** `fetch` only says that it failed; the reason is in its cause. */
export function rootCauseMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause
    ? rootCauseMessage(error.cause)
    : error.message || String((error as NodeJS.ErrnoException).code);
}

/** The only error of ours that a request can throw is for a proxy variable that cannot be used. */
const isAtProxy = (error: unknown): boolean =>
  error instanceof ProxyError || isLorepinError(error) || (error instanceof Error && isAtProxy(error.cause));

/** A connection that was lost on the way may have been paid for; one that was never made was not. */
export function unreachable(error: unknown, advice = ""): ProviderFailure {
  const detail = rootCauseMessage(error);
  const wasNeverMade =
    isAtProxy(error) || /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH/.test(detail);
  return { ...(wasNeverMade && NO_USAGE), failure: "unavailable", detail: detail + advice };
}

/** The usage of a reply in the shape of Anthropic's API. */
export function claudeTokens(usage: {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
}): CallTokens {
  return {
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
  };
}

/** Given neither, the SDK would go looking through the user's other credentials. */
export function credentialIn(env: Env): { apiKey: string } | { authToken: string } | undefined {
  const [apiKey, authToken] = [env.ANTHROPIC_API_KEY?.trim(), env.ANTHROPIC_AUTH_TOKEN?.trim()];
  return apiKey ? { apiKey } : authToken ? { authToken } : undefined;
}

export function describeFailure(failure: FailureKind, detail?: string): { reason: string; hint: string } {
  const [cause, hint] = FAILURES[failure];
  const explanation = detail ? ` (${clip(oneLine(redact(detail.slice(0, 10_000))), 300)})` : "";
  return { reason: `${cause}${explanation}.`, hint };
}
