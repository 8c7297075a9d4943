// The model that `index --ai` asks.

import { type Context, isLorepinError } from "@lorepin/core-store";
import { requireModel } from "@lorepin/llm/internal";
import type { SummaryModel } from "../summaries/model.ts";

/** A summary is a few hundred tokens; the rest is room for a model that thinks first. */
const MAX_TOKENS = 2000;
/** Outcomes that concern only one file. After any other failure, the next call would fail too. */
const PER_FILE_OUTCOMES = ["refused", "truncated", "malformed", "error"];

export interface PricedModel extends SummaryModel {
  /** In dollars, or null if that is not known. */
  priceOf(inputTokens: number, outputTokens: number): number | null;
  budgetTokens: number;
}

export async function summaryModel(context: Context): Promise<PricedModel> {
  const model = await requireModel(context);
  let hasLastingFailure = false;
  return {
    id: model.id,
    budgetTokens: model.tokensLeft(),
    priceOf: model.priceOf,
    ask: (question) =>
      model.ask("summary", { ...question, maxTokens: MAX_TOKENS }, ({ outcome }) => {
        hasLastingFailure ||= outcome !== "ok" && !PER_FILE_OUTCOMES.includes(outcome);
      }),
    isFatal: (error) => hasLastingFailure || !isLorepinError(error, "MODEL_FAILED"),
  };
}
