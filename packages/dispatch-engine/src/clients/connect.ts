import type { Env } from "@lorepin/core-store";
import type { llmSettings } from "@lorepin/llm/internal";
import type { ClientName } from "../settings.ts";
import { connectClaudeCode } from "./claude-code.ts";
import type { ConnectedClient } from "./client.ts";
import { connectCodex } from "./codex.ts";

/** Throws if the client is missing, too old or not signed in. It calls no model. */
export const connectClient = (
  name: ClientName,
  env: Env,
  { provider, url }: typeof llmSettings.defaults,
): Promise<ConnectedClient> =>
  name === "codex" ? connectCodex(env) : connectClaudeCode(env, provider === "claude-cli" ? url : undefined);
