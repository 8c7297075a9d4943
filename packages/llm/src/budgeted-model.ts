import { type Context, loadSettings } from "@lorepin/core-store";
import { withLedger } from "./ledger.ts";
import { createModel } from "./model.ts";
import { type BudgetedModel, callOwner } from "./open-model.ts";
import { Prices } from "./prices.ts";
import { llmSettings, priceSettings } from "./settings.ts";

/** Opens the user's model, so that each call counts against the daily budget and is recorded in the ledger. */
export async function budgetedModel(context: Context): Promise<BudgetedModel> {
  const { env } = context;
  const llm = await loadSettings(llmSettings, undefined, env);
  const prices = await loadSettings(priceSettings, undefined, env);
  // An address that was set for a provider which is no longer named must not be sent Anthropic's key.
  const url = llm.provider && llm.url;
  const model = createModel({ provider: llm.provider ?? "anthropic", model: llm.model, url, env });
  const tokensLeft = (): number => Math.max(0, llm.dailyTokens - withLedger(env, (it) => it.tokensToday()));
  const inFlight = new Set<Promise<unknown>>();
  return {
    provider: model.provider,
    id: model.id,
    isConfigured: llm.provider !== undefined,
    tokensLeft,
    priceOf: (input, output) => new Prices(prices).ofShortPrompts(model, { input, output }),
    async ask(task, question, report) {
      const call = { ...callOwner(context), task, provider: model.provider, model: model.id };
      // No tokenizer makes more than one token of two bytes of real text. The schema and the client's preamble come on top.
      const atMost =
        Math.ceil(Buffer.byteLength(question.system + question.prompt) / 2) + 1000 + question.maxTokens;
      // A call reserves far more than it will use, so waiting for one to end may free enough of the budget.
      while (inFlight.size > 0 && tokensLeft() < atMost) await Promise.race(inFlight);
      const id = withLedger(env, (it) => it.begin(call, { atMost, daily: llm.dailyTokens }));
      const answer = model.ask(question, (end) => {
        withLedger(env, (it) => it.finish(id, end));
        report?.(end);
      });
      const ended: Promise<unknown> = Promise.allSettled([answer]).then(() => inFlight.delete(ended));
      inFlight.add(ended);
      return answer;
    },
  };
}
