// What a usage report counts. The page loads this too.
import { dollars } from "@lorepin/core-store/figures";

/** Calls to a model. All is as the API counted it, but the costs, which are estimates. */
export interface Calls {
  count: number;
  failed: number;
  /** Without what came from the cache or went into it. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** The share of the prompts' tokens that came from the cache. */
  cacheHitRate: number | null;
  meanLatencyMs: number | null;
  /** Null if the price or the tokens of any call are not known. */
  estimatedCostUsd: number | null;
  /** How many calls that is so for, and what the others cost. */
  unpriced: number;
  pricedUsd: number;
}

/** Text that Lorepin gave to agents. */
export interface Texts {
  count: number;
  characters: number;
  estimatedTokens: number;
}

export interface Outlines extends Texts {
  /** Of the files that they stood for. */
  sourceCharacters: number;
  estimatedSourceTokens: number;
  /** How many were followed by a read of the whole file. */
  readWhole: number;
}

export const promptTokens = (
  it: Pick<Calls, "inputTokens" | "cacheReadTokens" | "cacheWriteTokens">,
): number => it.inputTokens + it.cacheReadTokens + it.cacheWriteTokens;

export function formatCost({ count, unpriced, pricedUsd }: Calls): string {
  if (unpriced === 0) return dollars(pricedUsd);
  return unpriced === count || pricedUsd === 0 ? "unknown" : `over ${dollars(pricedUsd)}`;
}

export const REASONS: Record<string, string> = {
  brief: "The brief, at a conversation's start",
  note: "A note on a file that was opened",
  error: "An earlier fix for the same error",
  "same-file": "Another agent is editing the file",
};
