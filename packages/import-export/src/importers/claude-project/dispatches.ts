import { redact } from "@lorepin/core-store";
import { insertRow } from "@lorepin/core-store/internal";
import { blankReport, DEFAULT_AGENT, TASK_TYPES } from "@lorepin/dispatch-engine/internal";
import { PRIORITIES } from "@lorepin/project-state/internal";
import * as z from "zod";
import { maybe, optionalText, timestamp } from "../reader.ts";
import type { ImportStaging } from "../staging.ts";

const count = z.number().catch(0);

const dispatchShape = z.object({
  id: z.string(),
  title: z.string().trim().min(1),
  body: z.string().catch(""),
  status: z.enum(["pending", "running", "completed", "failed"]),
  priority: z.enum(PRIORITIES).catch("medium"),
  agent: optionalText,
  task_type: z.enum(TASK_TYPES).catch("unknown"),
  created: maybe(timestamp),
  created_at: maybe(timestamp),
  started_at: maybe(timestamp),
  completed_at: maybe(timestamp),
  result: optionalText,
  outcome: optionalText,
  error: optionalText,
  model_used: optionalText,
  cost_usd: maybe(z.number()),
  usage: maybe(z.object({ input_tokens: count, output_tokens: count })),
  tool_calls: z
    .array(z.object({ tool: z.string(), input: z.unknown(), output_summary: optionalText }))
    .catch([]),
});

function readRun(
  { staged }: ImportStaging,
  task: string,
  old: z.output<typeof dispatchShape>,
  at: number,
): void {
  const [id, outcome] = [`${task}-1`, old.status === "completed" ? "done" : "failed"];
  const [started_at, ended_at] = [old.started_at ?? old.completed_at ?? at, old.completed_at ?? at];
  const blank = blankReport();
  const report = {
    ...blank,
    outcome,
    answer: redact(old.result ?? old.outcome ?? ""),
    reason: old.error ? redact(old.error) : null,
    model: old.model_used ?? null,
    costUsd: old.cost_usd ?? null,
    tokens: { ...blank.tokens, input: old.usage?.input_tokens ?? 0, output: old.usage?.output_tokens ?? 0 },
  };
  insertRow(staged, "dispatch_runs", {
    id,
    dispatch: task,
    attempt: 1,
    holder: "claude-project",
    started_at,
    ended_at,
    outcome,
    report: JSON.stringify(report),
  });
  for (const { tool, input, output_summary = "" } of old.tool_calls)
    for (const [kind, text] of [
      ["call", JSON.stringify(input ?? {})],
      ["result", output_summary],
    ] as const)
      insertRow(staged, "dispatch_steps", { run: id, at: started_at, kind, tool, text: redact(text) });
}

/** Stages a dispatch. A running one becomes pending, and its source is "user" so that the daemon leaves it alone. */
export function readDispatch(staging: ImportStaging, file: string): void {
  const old = staging.reader.json(file, dispatchShape);
  const id = old && staging.idOf(old.id);
  if (!old || !id || !staging.isNew("dispatches", id)) return;
  const at = old.created ?? old.created_at ?? 0;
  const isOver = old.status === "completed" || old.status === "failed";
  insertRow(staging.staged, "dispatches", {
    id,
    status: isOver ? old.status : "pending",
    priority: PRIORITIES.indexOf(old.priority),
    source: "user",
    agent: old.agent || DEFAULT_AGENT,
    title: redact(old.title),
    created_at: at,
    updated_at: old.completed_at ?? at,
    details: JSON.stringify({
      body: redact(old.body),
      data: null,
      type: old.task_type,
      check: null,
      format: null,
      protocol: null,
    }),
  });
  if (isOver) readRun(staging, id, old, at);
}
