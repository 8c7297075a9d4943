// `index`, with the model that `--ai` asks.
import { type Context, isLorepinError } from "@lorepin/core-store";
import { indexOperation, type PricedModel } from "@lorepin/summarizer/operations/index";

/** A summary is a few hundred tokens; the rest is room for a model that thinks first. */
const MAX_TOKENS = 2000;
/** These are about one file. After any other failure, the next call would fare no better. */
const PASSING = ["refused", "truncated", "malformed", "error"];

async function summaryModel(context: Context): Promise<PricedModel> {
  const model = await (await import("./model.ts")).budgetedModel(context);
  let hasLastingFailure = false;
  return {
    id: model.id,
    budgetTokens: model.tokensLeft(),
    priceOf: model.priceOf,
    ask: (question) =>
      model.ask("summary", { ...question, maxTokens: MAX_TOKENS }, ({ outcome }) => {
        hasLastingFailure ||= outcome !== "ok" && !PASSING.includes(outcome);
      }),
    isLasting: (error) => hasLastingFailure || !isLorepinError(error, "MODEL_FAILED"),
  };
}

export const index = indexOperation(summaryModel);
