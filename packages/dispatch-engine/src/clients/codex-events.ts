// Reads the events of `codex exec --json`.

import { relative } from "node:path";
import * as z from "zod";
import { redactedJson } from "../json-text.ts";
import type { ClientEnding, ClientTask } from "./client.ts";
import { withCacheApart } from "./codex-usage.ts";
import type { EventReader } from "./process.ts";
import { excerpt } from "./program.ts";

const itemSchema = z.object({
  id: z.string(),
  type: z.string(),
  status: z.string().optional(),
  text: z.string().default(""),
  command: z.string().optional(),
  aggregated_output: z.string().default(""),
  exit_code: z.int().nullish(),
  changes: z.array(z.object({ path: z.string(), kind: z.string() })).default([]),
});

const count = z.int().min(0);
const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cached_input_tokens: count.default(0),
  cache_write_input_tokens: count.default(0),
});

function completed(usage: z.output<typeof usageSchema>): ClientEnding {
  const { input_tokens: input, output_tokens: output } = usage;
  const { cached_input_tokens: cacheRead, cache_write_input_tokens: cacheWrite } = usage;
  return { total: withCacheApart({ input, output, cacheRead, cacheWrite }) };
}

/** Codex gives only words. It passes on the API's JSON for a bad request, which is the one failure that is the task's own. */
function failed(message: string): ClientEnding {
  const isOutage = !/^\{|context window/.test(message);
  return { failure: { outcome: "model_failed", reason: `Codex says: ${excerpt(message)}`, isOutage } };
}

export function codexEventReader({ root, onStep }: ClientTask): EventReader {
  const started = new Set<string>();

  function readItem(item: z.output<typeof itemSchema>, isDone: boolean): void {
    if (item.type === "command_execution") {
      if (!started.has(item.id))
        onStep({ kind: "call", tool: "shell", text: redactedJson({ command: item.command }) });
      started.add(item.id);
      const lines = [item.aggregated_output.trimEnd(), `[exit ${item.exit_code ?? "unknown"}]`];
      if (isDone) onStep({ kind: "result", tool: "shell", text: lines.filter(Boolean).join("\n") });
    }
    if (!isDone) return;
    if (item.type === "agent_message" && item.text.trim()) onStep({ kind: "text", text: item.text.trim() });
    for (const { path, kind } of item.changes) {
      const isMade = item.status === "completed";
      onStep({ kind: "call", tool: "apply_patch", text: redactedJson({ path: relative(root, path), kind }) });
      onStep({
        kind: isMade ? "result" : "error",
        tool: "apply_patch",
        text: isMade ? "Done." : "It failed.",
      });
    }
  }

  return (event) => {
    if (event.type.startsWith("item."))
      readItem(itemSchema.parse(event.item), event.type === "item.completed");
    if (event.type === "turn.completed") return completed(usageSchema.parse(event.usage));
    if (event.type === "turn.failed")
      return failed(z.object({ message: z.string() }).parse(event.error).message);
    return undefined;
  };
}
