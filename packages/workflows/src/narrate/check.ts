import { existsSync } from "node:fs";
import { ago, loadConfig, userStoreFile, withUserStore } from "@lorepin/core-store";
import { modelId } from "@lorepin/llm";
import { Ledger } from "@lorepin/telemetry";
import type { Check } from "../setup/findings.ts";

/** It asks the ledger, and never the model. */
export const checkModel: Check = async ({ env }) => {
  const { provider, model, dailyTokens } = (await loadConfig(undefined, env)).llm;
  const { used, last } = existsSync(userStoreFile(env))
    ? withUserStore(env, (store) => ({
        used: new Ledger(store).tokensToday(),
        last: new Ledger(store).latest(1)[0],
      }))
    : { used: 0, last: undefined };
  const which = provider
    ? `${modelId(provider, model)} through ${provider}`
    : "None is called, except with --ai";
  const message = `${which}; ${used} of ${dailyTokens} tokens used today.`;
  if (!provider || !last?.reason) return { status: "ok", message };
  return { status: "warn", message, hint: `The last call, ${ago(last.at)}: ${last.reason}` };
};
