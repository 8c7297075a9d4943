import type { Env } from "@lorepin/core-store";
import type { llmSettings } from "@lorepin/llm/internal";
import { CLIENTS, type ClientName } from "../settings.ts";
import { CLAUDE_CODE, connectClaudeCode } from "./claude-code.ts";
import type { ConnectedClient } from "./client.ts";
import { CODEX, connectCodex } from "./codex.ts";
import { findProgram } from "./program.ts";

const SPECS = { "claude-code": CLAUDE_CODE, codex: CODEX };

export const installedClients = (env: Env): ClientName[] =>
  CLIENTS.filter((name) => findProgram(SPECS[name].command, env));

/** Throws if the client is missing, too old or not signed in. It calls no model. */
export const connectClient = (
  name: ClientName,
  env: Env,
  root: string,
  { provider, url }: typeof llmSettings.defaults,
): Promise<ConnectedClient> =>
  name === "codex"
    ? connectCodex(env)
    : connectClaudeCode(env, root, provider === "claude-cli" ? url : undefined);
