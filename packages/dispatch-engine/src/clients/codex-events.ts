// Reads the events of `codex exec --json`, and the records of its log.

import { relative, resolve } from "node:path";
import * as z from "zod";
import { redactedJson } from "../json-text.ts";
import type { RunTokens } from "../queue/report.ts";
import type { ClientEnding, ClientTask } from "./client.ts";
import type { LogRecord } from "./codex-log.ts";
import type { EventReader } from "./process.ts";
import { excerpt } from "./program.ts";

const count = z.coerce.number().int().min(0);

const itemSchema = z.object({ type: z.string(), text: z.string().default("") });
const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cached_input_tokens: count.default(0),
  cache_write_input_tokens: count.default(0),
});
const replySchema = z.object({
  model: z.string(),
  input_token_count: count,
  output_token_count: count,
  cached_token_count: count.default(0),
  cache_write_token_count: count.default(0),
});
const toolResultSchema = z.object({
  tool_name: z.string(),
  arguments: z.string(),
  output: z.string(),
  success: z.union([z.boolean(), z.stringbool()]),
});

/** OpenAI counts cached tokens as part of the prompt, and Lorepin counts them apart. */
const tokensOf = (prompt: number, output: number, cacheRead: number, cacheWrite: number): RunTokens => ({
  input: Math.max(0, prompt - cacheRead - cacheWrite),
  output,
  cacheRead,
  cacheWrite,
});

/** Codex gives only words. It passes on the API's JSON for a bad request, and such a failure is the task's own. */
function failed(message: string): ClientEnding {
  const isOutage = !/^\{|context window/.test(message);
  return { failure: { outcome: "model_failed", reason: `Codex says: ${excerpt(message)}`, isOutage } };
}

export const codexEventReader =
  ({ onStep }: ClientTask): EventReader =>
  (event) => {
    const item = event.type === "item.completed" ? itemSchema.parse(event.item) : undefined;
    if (item?.type === "agent_message" && item.text.trim()) onStep({ kind: "text", text: item.text.trim() });
    if (event.type === "turn.failed")
      return failed(z.object({ message: z.string() }).parse(event.error).message);
    if (event.type !== "turn.completed") return undefined;
    const it = usageSchema.parse(event.usage);
    return {
      total: tokensOf(it.input_tokens, it.output_tokens, it.cached_input_tokens, it.cache_write_input_tokens),
    };
  };

/** A patch counts as one call for each of its files, so that a file which is excluded later can be left out. */
function inputsOf(text: string, root: string): unknown[] {
  const files = [...text.matchAll(/^\*\*\* \w+ File: (.*)(?:\n(?!\*\*\* (?:\w+ File:|End Patch)).*)*/gm)];
  if (files.length > 0)
    return files.map(([patch, path = ""]) => ({ path: relative(root, resolve(root, path)), patch }));
  try {
    return [JSON.parse(text)];
  } catch {
    return [{ input: text }];
  }
}

export function readCodexRecord({ root, onStep, onReply }: ClientTask, record: LogRecord): void {
  // A request that only warms the connection has no output, and is no reply.
  if (record["event.kind"] === "response.completed" && Number(record.output_token_count) > 0) {
    const it = replySchema.parse(record);
    onReply(
      it.model,
      tokensOf(
        it.input_token_count,
        it.output_token_count,
        it.cached_token_count,
        it.cache_write_token_count,
      ),
    );
  }
  // `exec` is the script from which the model calls its tools, and each of those has a record of its own.
  if (record["event.name"] !== "codex.tool_result" || record.tool_name === "exec") return;
  const { tool_name: tool, arguments: given, output, success } = toolResultSchema.parse(record);
  for (const input of inputsOf(given, root)) {
    onStep({ kind: "call", tool, text: redactedJson(input) });
    onStep({ kind: success ? "result" : "error", tool, text: output });
  }
}
