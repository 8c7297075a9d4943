// Features ask for a model here, so that only an app which names the `models` feature holds code that can call one.

import { type Context, extensionPoint, locate, refusal } from "@lorepin/core-store";
import { isInitialized, mainCheckout, projectId } from "@lorepin/core-store/internal";
import type { CallStart } from "./ledger.ts";
import type { CallReport, Model } from "./model.ts";
import type { ModelQuestion } from "./provider.ts";

/** A model whose calls count against the daily budget, and go on the ledger. */
export interface BudgetedModel extends Omit<Model, "ask"> {
  /** Whether the user's own config names it. If not, only `--ai` is consent. */
  isConfigured: boolean;
  tokensLeft(): number;
  priceOf(input: number, output: number): number | null;
  ask<Answer>(
    task: string,
    question: ModelQuestion<Answer>,
    report?: (call: CallReport) => void,
  ): Promise<Answer>;
}

/** The project that the ledger files a call under. */
export function callOwner({ cwd, project }: Context): Pick<CallStart, "project" | "projectId"> {
  const location = locate(cwd);
  return {
    project: location ? mainCheckout(location).root : null,
    projectId: location && isInitialized(location) ? projectId(project().store) : null,
  };
}

export const modelProviders = extensionPoint<(context: Context) => Promise<BudgetedModel>>("model");

/** Opens the user's model. Returns `undefined` if the `models` feature is not in use. */
export const openModel = async (context: Context): Promise<BudgetedModel | undefined> =>
  (await modelProviders.loadAll(context.features))[0]?.(context);

/** As `openModel`, for work that cannot do without one. */
export async function requireModel(context: Context): Promise<BudgetedModel> {
  const model = await openModel(context);
  if (model) return model;
  throw refusal("No model can be called from here.", "Run the `lorepin` command for that.");
}
