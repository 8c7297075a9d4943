// Reads the events of `claude -p --output-format stream-json`.

import { plural } from "@lorepin/core-store/internal";
import * as z from "zod";
import { redactedJson } from "../json-text.ts";
import type { RunTokens } from "../queue/report.ts";
import type { RunStep } from "../queue/transcript.ts";
import type { ClientEnding, ClientTask, ReplyTokens } from "./client.ts";
import type { EventReader } from "./process.ts";
import { excerpt } from "./program.ts";

const count = z.int().min(0).nullish();
const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  cache_creation: z.object({ ephemeral_1h_input_tokens: count }).nullish(),
});

const streamSchema = z.object({
  type: z.string(),
  message: z.object({ model: z.string(), usage: usageSchema }).optional(),
  usage: usageSchema.optional(),
});

const partSchema = z.object({ type: z.string(), text: z.string().optional() });
const blockSchema = partSchema.extend({
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.unknown().optional(),
  tool_use_id: z.string().optional(),
  content: z.union([z.string(), z.array(partSchema)]).optional(),
  is_error: z.boolean().optional(),
});
type Block = z.output<typeof blockSchema>;
const messageSchema = z.object({ content: z.union([z.string(), z.array(blockSchema)]) });

const resultSchema = z.object({
  subtype: z.string(),
  is_error: z.boolean(),
  result: z.string().optional(),
  errors: z.array(z.string()).default([]),
  stop_reason: z.string().nullish(),
  terminal_reason: z.string().nullish(),
  api_error_status: count,
  modelUsage: z.record(
    z.string(),
    z.object({
      inputTokens: z.int(),
      outputTokens: z.int(),
      cacheReadInputTokens: z.int(),
      cacheCreationInputTokens: z.int(),
    }),
  ),
});
type Result = z.output<typeof resultSchema>;

/** A reply's start gives its input, and its end gives the counts that have changed since. */
const tokensOf = (usage: z.output<typeof usageSchema>, before?: ReplyTokens): ReplyTokens => ({
  input: usage.input_tokens ?? before?.input ?? 0,
  output: usage.output_tokens ?? before?.output ?? 0,
  cacheRead: usage.cache_read_input_tokens ?? before?.cacheRead ?? 0,
  cacheWrite: usage.cache_creation_input_tokens ?? before?.cacheWrite ?? 0,
  hourWrite: usage.cache_creation?.ephemeral_1h_input_tokens ?? before?.hourWrite ?? 0,
});

function totalOf({ modelUsage }: Result): RunTokens {
  const sum = (field: keyof Result["modelUsage"][string]): number =>
    Object.values(modelUsage).reduce((total, usage) => total + usage[field], 0);
  return {
    input: sum("inputTokens"),
    output: sum("outputTokens"),
    cacheRead: sum("cacheReadInputTokens"),
    cacheWrite: sum("cacheCreationInputTokens"),
  };
}

function failureOf(result: Result, turns: number, apiError: unknown): ClientEnding["failure"] {
  if (!result.is_error) return undefined;
  if (result.subtype === "error_max_turns")
    return { outcome: "limit", reason: `It reached its limit of ${plural(turns, "turn")}.` };
  const reason = `Claude Code says: ${excerpt(result.result ?? result.errors.join(" ")) || result.subtype}`;
  if (result.stop_reason === "refusal") return { outcome: "refused", reason };
  if (result.terminal_reason !== "api_error") return { outcome: "failed", reason, isOutage: true };
  if (apiError === "max_output_tokens") return { outcome: "cut_off", reason };
  // These statuses blame the request, such as its size or its model. Any other failure would meet the next task too.
  const isOwn = [400, 404, 413].includes(result.api_error_status ?? 0) && apiError !== "billing_error";
  return { outcome: "model_failed", reason, isOutage: !isOwn };
}

/** The model may make several calls at once. A transcript has each result right after its call. */
function stepWriter({ root, onStep }: ClientTask): (block: Block, isAssistant: boolean) => void {
  const waiting: { id?: string; steps: RunStep[]; tool?: string; isComplete: boolean }[] = [];
  // The worktree's path means nothing once the run is over, and exclusions are matched from the root.
  const inputText = (input: unknown): string => redactedJson(input).replaceAll(`path":"${root}/`, 'path":"');
  return ({ type, id, name: tool, text = "", content = "", ...block }, isAssistant) => {
    if (type === "text" && isAssistant && text.trim())
      waiting.push({ steps: [{ kind: "text", text: text.trim() }], isComplete: true });
    if (type === "tool_use")
      waiting.push({
        id,
        tool,
        steps: [{ kind: "call", tool, text: inputText(block.input) }],
        isComplete: false,
      });
    const call = type === "tool_result" && waiting.find((it) => it.id === block.tool_use_id);
    if (call) {
      const output =
        typeof content === "string" ? content : content.map((it) => it.text ?? `[${it.type}]`).join("\n");
      call.steps.push({ kind: block.is_error ? "error" : "result", tool: call.tool, text: output });
      call.isComplete = true;
    }
    for (let [first] = waiting; first; [first] = waiting) {
      for (const step of first.steps.splice(0)) onStep(step);
      if (!first.isComplete) return;
      waiting.shift();
    }
  };
}

export function claudeEventReader(task: ClientTask): EventReader {
  const { agent, onReply } = task;
  const readBlock = stepWriter(task);
  let apiError: unknown;
  let reply: { model: string; tokens: ReplyTokens } | undefined;

  function readStream({ type, message, usage }: z.output<typeof streamSchema>): void {
    if (message) reply = { model: message.model, tokens: tokensOf(message.usage) };
    if (type !== "message_delta" || !reply) return;
    onReply(reply.model, tokensOf(usage ?? {}, reply.tokens));
    reply = undefined;
  }

  return (event) => {
    if (event.type === "stream_event") readStream(streamSchema.parse(event.event));
    // The client words an API error as a message of the model's, and repeats it in the result.
    if (event.is_api_error_message) apiError = event.error;
    else if (event.type === "assistant" || event.type === "user") {
      const { content } = messageSchema.parse(event.message);
      for (const block of typeof content === "string" ? [] : content)
        readBlock(block, event.type === "assistant");
    }
    if (event.type !== "result") return undefined;
    const result = resultSchema.parse(event);
    return { total: totalOf(result), failure: failureOf(result, agent.limits.turns, apiError) };
  };
}
