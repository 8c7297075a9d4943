// What claude-project's dispatches used, for the ledger.

import type { Store } from "@lorepin/core-store";
import { projectId, withUserStore } from "@lorepin/core-store/internal";
import { Ledger } from "@lorepin/llm";
import * as z from "zod";
import type { ImportCounts } from "../../merge-staged.ts";
import { optionalText, timestamp } from "../reader.ts";
import type { ImportStaging } from "../staging.ts";

const count = z.number().min(0).transform(Math.round).catch(0);

/** Version 5.3 wrote the time into the cost's column, the cost into the model's, and the model into the time's. */
function unrotated(row: unknown): unknown {
  const { cost_usd, model, ts } = row as Record<string, unknown>;
  return typeof cost_usd === "string"
    ? { ...(row as object), ts: cost_usd, cost_usd: Number(model), model: ts }
    : row;
}

export const usageShape = z.preprocess(
  unrotated,
  z.object({
    id: z.string(),
    ts: timestamp,
    model: optionalText,
    task_type: optionalText,
    outcome: z.string(),
    cost_usd: z.number().nullable().catch(null),
    tokens_total_input: count,
    tokens_output: count,
    tokens_cache_read: count,
    tokens_cache_write: count,
    latency_total_ms: count,
  }),
);

export type UsageRow = z.output<typeof usageShape>;

export function importUsage(
  { project }: ImportStaging,
  rows: UsageRow[],
  dryRun: boolean,
): ImportCounts[string] {
  const calls = rows.map((row) => ({
    project: project.location.root,
    projectId: projectId(project.store),
    task: "dispatch",
    provider: "anthropic",
    run: `claude-project ${row.id}`,
    at: row.ts,
    model: row.model ?? "unknown",
    taskType: row.task_type,
    outcome: row.outcome === "success" ? "ok" : "failed",
    tokens: {
      input: row.tokens_total_input,
      output: row.tokens_output,
      cacheRead: row.tokens_cache_read,
      cacheWrite: row.tokens_cache_write,
    },
    costUsd: row.cost_usd ?? undefined,
    latencyMs: row.latency_total_ms,
  }));
  const addNew = (store: Store): number => {
    const ledger = new Ledger(store);
    return store.transaction(() => {
      const fresh = calls.filter((call) => !ledger.has(call));
      if (!dryRun) for (const call of fresh) ledger.addPast(call);
      return fresh.length;
    });
  };
  const added = calls.length === 0 ? 0 : withUserStore(project.env, addNew);
  return { label: "Usage rows", found: rows.length, added, changed: 0, removed: 0 };
}
