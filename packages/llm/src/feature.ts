import { defineFeature, lazy } from "@lorepin/core-store";
import { modelProviders } from "./open-model.ts";
import { llmSettings, priceSettings } from "./settings.ts";

/** Lets the other features call a model, where the user has allowed that. Without it, none of them can. */
export const models = defineFeature({
  name: "llm",
  settings: [llmSettings, priceSettings],
  operations: {},
  checks: { model: lazy(() => import("./doctor.ts"))("checkModel") },
  extensions: [modelProviders.add(lazy(() => import("./budgeted-model.ts"))("budgetedModel"))],
});
