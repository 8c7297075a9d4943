import { Anthropic, APIConnectionError, APIError } from "@anthropic-ai/sdk";
import { jsonSchemaOutputFormat } from "@anthropic-ai/sdk/helpers/json-schema";
import { type Env, fetchWith } from "@lorepin/core-store";
import {
  claudeTokens,
  credentialIn,
  type FailureKind,
  failureOfStatus,
  type Provider,
  type ProviderConnection,
  type ProviderFailure,
  rejected,
  rootCauseMessage,
  unreachable,
} from "./provider.ts";
import type { ChatTurn, ContentBlock, TurnReply } from "./turn.ts";

const STOPS: Partial<Record<Anthropic.StopReason, FailureKind>> = {
  refusal: "refused",
  max_tokens: "truncated",
  model_context_window_exceeded: "truncated",
  schema_enforcement_failed: "malformed",
};

function failureOf(error: unknown): ProviderFailure {
  if (error instanceof APIConnectionError) return unreachable(error);
  if (!(error instanceof APIError) || error.status === undefined) throw error;
  const message = (error.error as Partial<Anthropic.ErrorResponse> | undefined)?.error?.message;
  const kind = failureOfStatus(error.status, JSON.stringify(error.error) ?? error.message);
  return rejected(kind, message ? `${error.status} ${message}` : error.message);
}

/** The SDK retries every 429 unless this header forbids it, and a spend cap lasts until the month ends. */
const fetchForSdk =
  (env: Env): typeof fetch =>
  async (input, init) => {
    const response = await fetchWith(env)(input, init);
    if (response.status !== 429) return response;
    const [body, headers] = [await response.text(), new Headers(response.headers)];
    if (failureOfStatus(response.status, body) === "unpaid") headers.set("x-should-retry", "false");
    return new Response(body, { status: response.status, headers });
  };

const clientFor = ({ url, env }: ProviderConnection): Anthropic =>
  new Anthropic({
    ...credentialIn(env),
    baseURL: url ?? env.ANTHROPIC_BASE_URL ?? null,
    fetch: fetchForSdk(env),
    logLevel: "off",
  });

export const askAnthropic: Provider = async ({ system, prompt, schema, maxTokens }, connection) => {
  const { model, env, signal } = connection;
  if (!credentialIn(env)) return rejected("unauthorized", "ANTHROPIC_API_KEY is not set");
  const client = clientFor(connection);
  try {
    // `parse` is not used: it throws on a cut-off reply, and the reason and the usage would be lost.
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

const changeLast = <Item>(items: Item[], change: (item: Item) => Item): Item[] =>
  items.map((item, index) => (index === items.length - 1 ? change(item) : item));

/** Marks the last block, so that the API caches everything up to it. */
const withCacheMark = <Item extends ContentBlock>(blocks: Item[]): Item[] =>
  changeLast(blocks, (block) => ({ ...block, cache_control: { type: "ephemeral" } }));

function turnFailure(error: unknown, hasBegun: boolean): ProviderFailure {
  const { status, error: body } = error instanceof APIError ? error : ({} as Partial<APIError>);
  if (status && status >= 500) return { ...failureOf(error), failure: "overloaded" };
  if (status || error instanceof APIConnectionError) return failureOf(error);
  // The API can also answer 200, and then tell of its overload in the stream.
  if (body && !hasBegun) return rejected("overloaded", rootCauseMessage(error));
  return { failure: "unavailable", detail: rootCauseMessage(error) };
}

/** Takes one turn. It is streamed, since a long reply would outlast the connection's time limit. */
export async function takeTurn(turn: ChatTurn, connection: ProviderConnection): Promise<TurnReply> {
  const { tools, messages, maxTokens, isCached } = turn;
  const system = turn.system.map((text) => ({ type: "text" as const, text }));
  const request = {
    model: connection.model,
    max_tokens: maxTokens,
    ...(tools.length > 0 && { tools }),
    system: isCached ? withCacheMark(system) : system,
    messages: isCached
      ? changeLast(messages, (it) => ({ ...it, content: withCacheMark(it.content) }))
      : messages,
  };
  let hasBegun = false;
  try {
    const stream = clientFor(connection).messages.stream(request, { signal: connection.signal });
    stream.once("streamEvent", () => {
      hasBegun = true;
    });
    const { content, usage, stop_reason: stop } = await stream.finalMessage();
    const reply = { tokens: claudeTokens(usage), content: content as ContentBlock[] };
    if (stop === "end_turn" || stop === "tool_use") return reply;
    return { ...reply, failure: (stop && STOPS[stop]) ?? "error", detail: `it stopped with ${stop}` };
  } catch (error) {
    return { ...turnFailure(error, hasBegun), content: [] };
  }
}
