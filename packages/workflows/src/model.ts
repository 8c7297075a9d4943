// The one way to a model: under the daily budget, and on the ledger.
import {
  type Context,
  isInitialized,
  loadConfig,
  locate,
  mainCheckout,
  projectId,
  withUserStore,
} from "@lorepin/core-store";
import { type CallReport, createModel, Prices, type ProviderName, type Question } from "@lorepin/llm";
import { type CallStart, Ledger } from "@lorepin/telemetry";

export interface BudgetedModel {
  provider: ProviderName;
  id: string;
  /** Whether the user's own config names it. If not, only `--ai` is consent. */
  isConfigured: boolean;
  tokensLeft(): number;
  priceOf(input: number, output: number): number | null;
  ask<Answer>(task: string, question: Question<Answer>, report?: (call: CallReport) => void): Promise<Answer>;
}

/** The project that the ledger files a call under. */
export function ownerOf({ cwd, project }: Context): Pick<CallStart, "project" | "projectId"> {
  const location = locate(cwd);
  return {
    project: location ? mainCheckout(location).root : null,
    projectId: location && isInitialized(location) ? projectId(project().store) : null,
  };
}

export async function budgetedModel(context: Context): Promise<BudgetedModel> {
  const { env } = context;
  const { llm, prices } = await loadConfig(undefined, env);
  // An address that was set for a provider which is no longer named must not be sent Anthropic's key.
  const model = createModel({
    ...llm,
    provider: llm.provider ?? "anthropic",
    url: llm.provider && llm.url,
    env,
  });
  const ledger = <T>(work: (ledger: Ledger) => T): T =>
    withUserStore(env, (store) => work(new Ledger(store)));
  const tokensLeft = (): number => Math.max(0, llm.dailyTokens - ledger((it) => it.tokensToday()));
  const underWay = new Set<Promise<unknown>>();
  return {
    provider: model.provider,
    id: model.id,
    isConfigured: llm.provider !== undefined,
    tokensLeft,
    priceOf: (input, output) => new Prices(prices).ofShortPrompts(model, { input, output }),
    async ask(task, question, report) {
      const call = { ...ownerOf(context), task, provider: model.provider, model: model.id };
      // No tokenizer makes more than one token of two bytes of real text. The schema and the client's preamble come on top.
      const atMost =
        Math.ceil(Buffer.byteLength(question.system + question.prompt) / 2) + 1000 + question.maxTokens;
      // A call sets aside far more than it will use, and gives the rest back when it ends.
      while (underWay.size > 0 && tokensLeft() < atMost) await Promise.race(underWay);
      const id = ledger((it) => it.begin(call, { atMost, daily: llm.dailyTokens }));
      const answer = model.ask(question, (end) => {
        ledger((it) => it.finish(id, end));
        report?.(end);
      });
      const ended: Promise<unknown> = Promise.allSettled([answer]).then(() => underWay.delete(ended));
      underWay.add(ended);
      return answer;
    },
  };
}
