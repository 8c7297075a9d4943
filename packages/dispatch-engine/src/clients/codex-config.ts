// Codex runs without the user's config, which could widen its sandbox. Only what says how to reach the model is carried over.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, explain, LorepinError } from "@lorepin/core-store";
import { homeFolder, ifExists } from "@lorepin/core-store/internal";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import * as z from "zod";

const text = z.string().optional();
const headers = z.record(z.string(), z.string()).optional();

const providerSchema = z.looseObject({
  base_url: text,
  env_key: text,
  experimental_bearer_token: text,
  http_headers: headers,
  env_http_headers: headers,
  requires_openai_auth: z.boolean().optional(),
});
type Provider = z.output<typeof providerSchema>;

const configSchema = z.object({
  model: text,
  model_reasoning_effort: text,
  model_provider: text,
  model_providers: z.record(z.string(), providerSchema).optional(),
  openai_base_url: text,
  chatgpt_base_url: text,
  cli_auth_credentials_store: text,
  forced_login_method: text,
});

export interface CodexConnection {
  config: z.output<typeof configSchema>;
  /** The variables that the provider's settings name. */
  env: Env;
  /** The provider's name, unless that uses Codex's own login. */
  otherProvider: string | undefined;
}

function toToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toToml).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, it]) => it !== undefined);
  return `{${entries.map(([key, it]) => `${JSON.stringify(key)}=${toToml(it)}`).join(",")}}`;
}

export const configArgs = (config: object): string[] =>
  Object.entries(config).flatMap(([key, value]) =>
    value === undefined ? [] : ["-c", `${key}=${toToml(value)}`],
  );

function readConfig(env: Env): CodexConnection["config"] {
  const file = join(env.CODEX_HOME || join(homeFolder(env), ".codex"), "config.toml");
  const source = (ifExists(() => readFileSync(file, "utf8")) ?? "").replace(/^\ufeff/, "");
  try {
    return configSchema.parse(getStaticTOMLValue(parseTOML(source, { tomlVersion: "1.1" })));
  } catch (error) {
    const why = error instanceof z.ZodError ? `${error.issues[0]?.path.join(".")} is wrong` : explain(error);
    throw new LorepinError("BAD_FILE", `${file} cannot be read (${why}).`, { hint: "Fix it and try again." });
  }
}

/** Other users can read a command line, so a token or a header that the config spells out is passed in a variable. */
function withSecretsInEnv(given: Provider, from: Env): { provider: Provider; env: Env } {
  const { experimental_bearer_token: token, http_headers: spelled = {}, ...provider } = given;
  const named = [provider.env_key ?? [], Object.values(provider.env_http_headers ?? {})].flat();
  const env = Object.fromEntries(named.map((name) => [name, from[name]]));
  if (token) [provider.env_key, env.LOREPIN_PROVIDER_TOKEN] = ["LOREPIN_PROVIDER_TOKEN", token];
  for (const [index, [header, value]] of Object.entries(spelled).entries()) {
    provider.env_http_headers = { ...provider.env_http_headers, [header]: `LOREPIN_HEADER_${index}` };
    env[`LOREPIN_HEADER_${index}`] = value;
  }
  return { provider, env };
}

export function codexConnection(userEnv: Env): CodexConnection {
  const { model_providers: providers, ...config } = readConfig(userEnv);
  const name = config.model_provider ?? "openai";
  const given = providers?.[name];
  if (!given) return { config, env: {}, otherProvider: name === "openai" ? undefined : name };
  const { provider, env } = withSecretsInEnv(given, userEnv);
  const usesLogin = provider.requires_openai_auth && !provider.env_key;
  return {
    config: { ...config, model_providers: { [name]: provider } },
    env,
    otherProvider: usesLogin ? undefined : name,
  };
}
