import { join } from "node:path";
import { parseEnv } from "node:util";
import { type Env, LorepinError } from "@lorepin/core-store";
import { ifExists, plainLineEnds, readDocument, userConfigFolder } from "@lorepin/core-store/internal";
import type { AutomationSetup } from "./config/setup.ts";

/** A shorter value, such as "true", would be found in any output. */
const SHORTEST_SECRET = 8;

/** A service manager starts the daemon with next to no environment, and its unit file is no place for a secret. */
export const environmentFile = (env: Env): string => join(userConfigFolder(env), "env");

function userEnvironment(env: Env): Env {
  return parseEnv(plainLineEnds(ifExists(() => readDocument(environmentFile(env))) ?? ""));
}

/** What the process was started with comes first. */
export const withUserEnvironment = (env: Env): Env => ({ ...userEnvironment(env), ...env });

/** Values that are known to be secret, whatever they look like: those of the file, and of the variables that the config names. */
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
  // A tool may print an address in two parts.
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
