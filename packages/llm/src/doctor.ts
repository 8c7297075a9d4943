import { existsSync } from "node:fs";
import { type DoctorCheck, loadSettings } from "@lorepin/core-store";
import { ago, userStoreFile } from "@lorepin/core-store/internal";
import { withLedger } from "./ledger.ts";
import { modelId } from "./models.ts";
import { llmSettings } from "./settings.ts";

/** Reports the configured model and its last failure. It reads the ledger, and never calls the model. */
export const checkModel: DoctorCheck = async ({ env }) => {
  const { provider, model, dailyTokens } = await loadSettings(llmSettings, undefined, env);
  const { used, last } = existsSync(userStoreFile(env))
    ? withLedger(env, (ledger) => ({ used: ledger.tokensToday(), last: ledger.latest(1)[0] }))
    : { used: 0, last: undefined };
  const which = provider
    ? `${modelId(provider, model)} through ${provider}`
    : "None is called, except with --ai";
  const message = `${which}; ${used} of ${dailyTokens} tokens used today.`;
  if (!provider || !last?.reason) return { status: "ok", message };
  return { status: "warn", message, hint: `The last call, ${ago(last.at)}: ${last.reason}` };
};
