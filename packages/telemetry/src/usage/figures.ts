// The figures of a usage report. The dashboard's page loads this file too, so it must not import Node's modules.
import { dollars } from "@lorepin/core-store/figures";

/** Calls to a model. Tokens are as the API counted them, and costs are estimates. */
export interface CallTotals {
  count: number;
  failed: number;
  /** Input tokens that were neither read from the cache nor written to it. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** The share of the prompts' tokens that came from the cache. */
  cacheHitRate: number | null;
  meanLatencyMs: number | null;
  /** Null if the price or the tokens of any call are not known. */
  estimatedCostUsd: number | null;
  /** The number of calls whose cost is unknown. `pricedUsd` is the cost of the others. */
  unpriced: number;
  pricedUsd: number;
}

/** Text that Lorepin gave to agents. */
export interface TextUsage {
  count: number;
  characters: number;
  estimatedTokens: number;
}

export interface OutlineUsage extends TextUsage {
  /** The size of the files that the outlines replaced. */
  sourceCharacters: number;
  estimatedSourceTokens: number;
  /** How many were followed by a read of the whole file. */
  readWhole: number;
}

export const promptTokens = (
  it: Pick<CallTotals, "inputTokens" | "cacheReadTokens" | "cacheWriteTokens">,
): number => it.inputTokens + it.cacheReadTokens + it.cacheWriteTokens;

export function formatCost({ count, unpriced, pricedUsd }: CallTotals): string {
  if (unpriced === 0) return dollars(pricedUsd);
  return unpriced === count || pricedUsd === 0 ? "unknown" : `over ${dollars(pricedUsd)}`;
}

export const REASONS: Record<string, string> = {
  brief: "The brief, at a conversation's start",
  note: "A note on a file that was opened",
  error: "An earlier fix for the same error",
  "same-file": "Another agent is editing the file",
  rule: "One of your rules",
  related: "Earlier work that bears on a prompt",
};

/** The task of a ledger row that only holds money for a run in the user's coding agent. Such a row is no call. */
export const RESERVATION_TASK = "reservation";
