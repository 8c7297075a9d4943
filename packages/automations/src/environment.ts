import { join } from "node:path";
import { parseEnv } from "node:util";
import { type Env, LorepinError } from "@lorepin/core-store";
import { ifExists, plainLineEnds, readDocument, userConfigFolder } from "@lorepin/core-store/internal";
import type { AutomationSetup } from "./config/setup.ts";

/** Shorter values, such as "true", are not masked, since they turn up in any output. */
const SHORTEST_SECRET = 8;

/** The user's file of variables. A service manager gives the daemon almost none, and a unit file must hold no secret. */
export const environmentFile = (env: Env): string => join(userConfigFolder(env), "env");

const userEnvironment = (env: Env): Env =>
  parseEnv(plainLineEnds(ifExists(() => readDocument(environmentFile(env))) ?? ""));

/** Adds the variables of the user's `env` file. Variables that are set already take precedence. */
export const withUserEnvironment = (env: Env): Env => ({ ...userEnvironment(env), ...env });

/** The values to mask in output: those in the `env` file, and those of the variables that the config names. */
export function secretsOf({ automations, services, monitoring }: AutomationSetup, env: Env): string[] {
  const named = automations.flatMap(({ action }) => [
    "url_env" in action ? action.url_env : undefined,
    ...("headers_env" in action ? Object.values(action.headers_env) : []),
  ]);
  const file = userEnvironment(env);
  const names = [
    ...named,
    ...services.map(({ url_env }) => url_env),
    monitoring.notify.webhook_url_env,
    ...Object.keys(file),
  ];
  const values = names.flatMap((name) => (name ? [env[name], file[name]] : [])).map((it) => it?.trim() ?? "");
  // A tool may print a URL's path apart from its host.
  const paths = values.flatMap((it) => it.match(/^https?:\/\/[^/]+(\/.+)/)?.[1] ?? []);
  return [...values, ...paths]
    .filter((it) => it.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}

export const masked = (text: string, secrets: string[]): string =>
  secrets.reduce((rest, it) => rest.replaceAll(it, "[redacted]"), text);

export function variableIn(env: Env, name: string): string {
  const value = env[name]?.trim();
  if (value) return value;
  throw new LorepinError("NOT_FOUND", `${name} is not set.`, {
    hint: `Add a line ${name}=… to ${environmentFile(env)}.`,
  });
}
