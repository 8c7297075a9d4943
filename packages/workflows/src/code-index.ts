// `index`, with the model that `--ai` asks.
import { type Context, isLorepinError } from "@lorepin/core-store";
import { indexOperation, type PricedModel } from "@lorepin/summarizer/operations/index";

/** A summary is a few hundred tokens; the rest is room for a model that thinks first. */
const MAX_TOKENS = 2000;
/** These are about one file. After any other failure, the next call would fare no better. */
const PASSING = ["refused", "truncated", "malformed", "error"];

async function summaryModel(context: Context): Promise<PricedModel> {
  const [{ budgetedModel }, { listPrice }] = await Promise.all([
    import("./model.ts"),
    import("@lorepin/llm"),
  ]);
  const model = await budgetedModel(context);
  let hasLastingFailure = false;
  const underWay = new Set<Promise<unknown>>();
  const ask: PricedModel["ask"] = async (question) => {
    const call = model.ask("summary", { ...question, maxTokens: MAX_TOKENS }, ({ outcome }) => {
      hasLastingFailure ||= outcome !== "ok" && !PASSING.includes(outcome);
    });
    const ended: Promise<unknown> = Promise.allSettled([call]).then(() => underWay.delete(ended));
    underWay.add(ended);
    try {
      return await call;
    } catch (error) {
      await ended;
      // A call sets aside far more than it will use, and gives the rest back when it ends.
      if (!isLorepinError(error, "OVER_BUDGET") || underWay.size === 0) throw error;
      await Promise.race(underWay);
      return ask(question);
    }
  };
  return {
    id: model.id,
    budgetTokens: model.tokensLeft(),
    priceOf: (input, output) => listPrice(model, { input, output }),
    ask,
    isLasting: (error) => hasLastingFailure || !isLorepinError(error, "MODEL_FAILED"),
  };
}

export const index = indexOperation(summaryModel);
