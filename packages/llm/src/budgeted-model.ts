// The one way to a model: under the daily budget, and on the ledger.

import type { Context } from "@lorepin/core-store";
import { loadSettings } from "@lorepin/core-store";
import { withLedger } from "./ledger.ts";
import { createModel } from "./model.ts";
import type { BudgetedModel } from "./open-model.ts";
import { callOwner } from "./open-model.ts";
import { Prices } from "./prices.ts";
import { llmSettings, priceSettings } from "./settings.ts";

export async function budgetedModel(context: Context): Promise<BudgetedModel> {
  const { env } = context;
  const llm = await loadSettings(llmSettings, undefined, env);
  const prices = await loadSettings(priceSettings, undefined, env);
  // An address that was set for a provider which is no longer named must not be sent Anthropic's key.
  const model = createModel({
    ...llm,
    provider: llm.provider ?? "anthropic",
    url: llm.provider && llm.url,
    env,
  });
  const tokensLeft = (): number => Math.max(0, llm.dailyTokens - withLedger(env, (it) => it.tokensToday()));
  const underWay = new Set<Promise<unknown>>();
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
      // A call sets aside far more than it will use, and gives the rest back when it ends.
      while (underWay.size > 0 && tokensLeft() < atMost) await Promise.race(underWay);
      const id = withLedger(env, (it) => it.begin(call, { atMost, daily: llm.dailyTokens }));
      const answer = model.ask(question, (end) => {
        withLedger(env, (it) => it.finish(id, end));
        report?.(end);
      });
      const ended: Promise<unknown> = Promise.allSettled([answer]).then(() => underWay.delete(ended));
      underWay.add(ended);
      return answer;
    },
  };
}
