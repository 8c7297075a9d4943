// What one reply of a coding agent used, as its client wrote that down.
import { clip, oneLine, redact } from "@lorepin/core-store";
import type { ReaderState } from "./format.ts";
import { asObject, asText, type Json } from "./json.ts";

export interface TokenUse {
  /** The same wherever the reply is repeated: in each of its blocks, and in the forks of its conversation. */
  key: string;
  model: string;
  /** Without what came from the cache or went into it. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour. */
  hourWrite: number;
}

const MAX_TOKENS = 1e9;

const asCount = (value: unknown): number =>
  typeof value === "number" && value > 0 && value < MAX_TOKENS ? Math.round(value) : 0;

export const modelName = (value: unknown): string =>
  clip(redact(oneLine(asText(value).slice(0, 500))), 100) || "unknown";

export function claudeUse(record: Json): TokenUse | undefined {
  const message = asObject(record.message);
  const [usage, id] = [asObject(message.usage), asText(message.id) || asText(record.uuid)];
  if (record.type !== "assistant" || !id || !message.usage) return undefined;
  const cacheWrite = asCount(usage.cache_creation_input_tokens);
  return {
    key: id.slice(0, 200),
    // Fast mode has a price of its own.
    model: modelName(message.model) + (usage.speed === "fast" ? "-fast" : ""),
    input: asCount(usage.input_tokens),
    output: asCount(usage.output_tokens),
    cacheRead: asCount(usage.cache_read_input_tokens),
    cacheWrite,
    hourWrite: Math.min(cacheWrite, asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens)),
  };
}

/** A count has no id. Its running total tells it from the others, and stays the same when it is said again. */
export function codexUse(
  record: Json,
  { family = "", model = "unknown" }: ReaderState,
): TokenUse | undefined {
  const payload = asObject(record.payload);
  if (record.type !== "event_msg" || payload.type !== "token_count") return undefined;
  const info = asObject(payload.info);
  const [last, total] = [asObject(info.last_token_usage), asObject(info.total_token_usage)];
  const [cacheRead, cacheWrite] = [asCount(last.cached_input_tokens), asCount(last.cache_write_input_tokens)];
  return {
    key: [family, ...[total.input_tokens, total.cached_input_tokens, total.output_tokens].map(Number)].join(
      " ",
    ),
    model,
    input: Math.max(0, asCount(last.input_tokens) - cacheRead - cacheWrite),
    output: asCount(last.output_tokens),
    cacheRead,
    cacheWrite,
    hourWrite: 0,
  };
}

export function geminiUse({ id, model, tokens }: Json): TokenUse {
  const { input, output, cached, thoughts, tool } = asObject(tokens);
  return {
    key: asText(id).slice(0, 200),
    model: modelName(model),
    input: Math.max(0, asCount(input) - asCount(cached)) + asCount(tool),
    output: asCount(output) + asCount(thoughts),
    cacheRead: asCount(cached),
    cacheWrite: 0,
    hourWrite: 0,
  };
}

export const isEmpty = ({ input, output, cacheRead, cacheWrite }: TokenUse): boolean =>
  input + output + cacheRead + cacheWrite === 0;
