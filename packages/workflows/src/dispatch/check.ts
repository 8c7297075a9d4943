import { existsSync } from "node:fs";
import {
  isInitialized,
  isReadOnly,
  loadConfig,
  locate,
  plural,
  toLorepinError,
  userStoreFile,
  withUserStore,
} from "@lorepin/core-store";
import { Ledger } from "@lorepin/telemetry";
import type { Check } from "../setup/findings.ts";

/** Having no sandbox is no fault until an agent needs one, and most users run none. */
export const checkAgents: Check = async ({ cwd, env, warn }) => {
  const location = locate(cwd);
  if (!location) return undefined;
  const { Roster, sandboxFault, tryWorktree } = await import("@lorepin/dispatch-engine");
  const roster = new Roster(location, env);
  const agents = roster.names.map((name) => roster.get(name));
  if (roster.distrust)
    return { status: "warn", message: roster.distrust.message, hint: roster.distrust.hint };
  const used = existsSync(userStoreFile(env))
    ? withUserStore(env, (store) => new Ledger(store).usdToday())
    : 0;
  const config = await loadConfig(undefined, env);
  const { dailyUsd } = config.dispatch;
  const message = `${plural(agents.length, "agent")}; $${used.toFixed(2)} of $${dailyUsd} spent today.`;
  const items = agents.flatMap(({ name, ignored }) =>
    ignored.map((it) => `The ${it} of agent ${JSON.stringify(name)} is unknown.`),
  );
  if (items.length > 0) return { status: "warn", message, items, hint: "Check the spelling." };
  const { fileRules } = await import("./file-rules.ts");
  const missing = await sandboxFault(env);
  const fault =
    missing ??
    (isInitialized(location) && !isReadOnly(location.dataDir)
      ? await tryWorktree({ location, env }, config, fileRules(env), warn).catch(toLorepinError)
      : undefined);
  if (!fault) return { status: "ok", message: `${message} The sandbox works.` };
  const isUsed = used > 0 || agents.some(({ scope }) => scope !== "built-in");
  const isBroken = !missing && fault.code === "NO_SANDBOX";
  return {
    status: isUsed || isBroken ? "warn" : "ok",
    message: `${message} ${fault.message}`,
    hint: fault.hint,
  };
};
