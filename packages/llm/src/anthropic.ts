import { Anthropic, APIConnectionError, APIError } from "@anthropic-ai/sdk";
import { jsonSchemaOutputFormat } from "@anthropic-ai/sdk/helpers/json-schema";
import {
  claudeTokens,
  type FailureKind,
  FREE,
  failureOfStatus,
  type Provider,
  type Reply,
  unreachable,
} from "./provider.ts";

const STOPS: Partial<Record<Anthropic.StopReason, FailureKind>> = {
  refusal: "refused",
  max_tokens: "truncated",
  model_context_window_exceeded: "truncated",
  schema_enforcement_failed: "malformed",
};

function failureOf(error: unknown): Reply {
  if (error instanceof APIConnectionError) return unreachable(error);
  if (!(error instanceof APIError) || error.status === undefined) throw error;
  const said = (error.error as Partial<Anthropic.ErrorResponse> | undefined)?.error?.message;
  return {
    ...FREE,
    failure: failureOfStatus(error.status),
    detail: said ? `${error.status} ${said}` : error.message,
  };
}

export const askAnthropic: Provider = async (
  { system, prompt, schema, maxTokens },
  { model, url, env, signal },
) => {
  const apiKey = env.ANTHROPIC_API_KEY?.trim();
  const authToken = env.ANTHROPIC_AUTH_TOKEN?.trim();
  // Given neither, the SDK would go looking through the user's other credentials.
  if (!apiKey && !authToken)
    return { ...FREE, failure: "unauthorized", detail: "ANTHROPIC_API_KEY is not set" };
  const credential = apiKey ? { apiKey } : { authToken };
  const client = new Anthropic({
    ...credential,
    baseURL: url ?? env.ANTHROPIC_BASE_URL ?? null,
    logLevel: "off",
  });
  try {
    // Not `parse`: it throws on a cut-off reply, and the reason and the usage would be lost.
    const { content, usage, stop_reason } = await client.messages.create(
      {
        model,
        system,
        max_tokens: maxTokens,
        messages: [{ role: "user", content: prompt }],
        output_config: { format: jsonSchemaOutputFormat(schema) },
      },
      { signal },
    );
    if (!usage)
      return { failure: "malformed", detail: "that address does not answer like the Anthropic API" };
    const [tokens, failure] = [claudeTokens(usage), stop_reason && STOPS[stop_reason]];
    if (failure) return { tokens, failure };
    return { tokens, text: content.map((block) => (block.type === "text" ? block.text : "")).join("") };
  } catch (error) {
    return failureOf(error);
  }
};
