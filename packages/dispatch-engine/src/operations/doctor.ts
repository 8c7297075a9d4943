import { existsSync } from "node:fs";
import { type DoctorCheck, type Env, loadSettings, locate } from "@lorepin/core-store";
import {
  isInitialized,
  isReadOnly,
  plural,
  toLorepinError,
  userStoreFile,
} from "@lorepin/core-store/internal";
import { llmSettings, withLedger } from "@lorepin/llm/internal";
import { type AgentConfig, Roster } from "../agents.ts";
import { connectClient } from "../clients/connect.ts";
import { testSandbox } from "../isolation/self-test.ts";
import { sandboxError } from "../isolation/shell.ts";
import { CLIENTS, dispatchSettings, type RunnerName } from "../settings.ts";

/** Says how each client that an agent runs with would be paid for. Throws if one could not run its agents. */
async function describeClients(
  agents: AgentConfig[],
  usual: RunnerName,
  env: Env,
  root: string,
): Promise<string[]> {
  const sentences: string[] = [];
  for (const name of CLIENTS) {
    const own = agents.filter(({ runner }) => (runner ?? usual) === name);
    if (own.length === 0) continue;
    const client = await connectClient(name, env, root, await loadSettings(llmSettings, undefined, env));
    for (const agent of own) await client.requireSandbox(agent);
    sentences.push(`${own.length} ${own.length === 1 ? "runs" : "run"} with ${client.description}.`);
  }
  return sentences;
}

/** A missing sandbox is not a problem until an agent needs one, and most users run no agents. */
export const checkAgents: DoctorCheck = async ({ cwd, env, warn }) => {
  const location = locate(cwd);
  if (!location) return undefined;
  const roster = new Roster(location, env);
  const agents = roster.names.map((name) => roster.get(name));
  if (roster.distrust)
    return { status: "warn", message: roster.distrust.message, hint: roster.distrust.hint };
  const used = existsSync(userStoreFile(env)) ? withLedger(env, (ledger) => ledger.usdToday()) : 0;
  const config = await loadSettings(dispatchSettings, undefined, env);
  const { dailyUsd } = config;
  const spent = `${plural(agents.length, "agent")} for dispatch; $${used.toFixed(2)} of $${dailyUsd} spent today.`;
  const clients = await describeClients(agents, config.runner, env, location.root).catch(toLorepinError);
  if (!Array.isArray(clients))
    return { status: "warn", message: `${spent} ${clients.message}`, hint: clients.hint };
  const message = [spent, ...clients].join(" ");
  const items = agents.flatMap(({ name, ignored }) =>
    ignored.map((it) => `The ${it} of agent ${JSON.stringify(name)} is unknown.`),
  );
  if (items.length > 0) return { status: "warn", message, items, hint: "Check the spelling." };
  const missing = await sandboxError(env);
  const error =
    missing ??
    (isInitialized(location) && !isReadOnly(location.dataDir)
      ? await testSandbox({ location, env }, config, warn).catch(toLorepinError)
      : undefined);
  if (!error) return { status: "ok", message: `${message} The sandbox works.` };
  const isUsed = used > 0 || agents.some(({ scope }) => scope !== "built-in");
  const isBroken = !missing && error.code === "NO_SANDBOX";
  return {
    status: isUsed || isBroken ? "warn" : "ok",
    message: `${message} ${error.message}`,
    hint: error.hint,
  };
};
