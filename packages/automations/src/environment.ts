import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { type Env, ifExists, LorepinError, userConfigFolder } from "@lorepin/core-store";
import { decodeText } from "@lorepin/core-store/files";

/** A service manager starts the daemon with next to no environment, and its unit file is no place for a secret. */
export const environmentFile = (env: Env): string => join(userConfigFolder(env), "env");

/** What the process was started with comes first. */
export function withUserEnvironment(env: Env): Env {
  const bytes = ifExists(() => readFileSync(environmentFile(env)));
  return bytes ? { ...parseEnv(decodeText(bytes)), ...env } : env;
}

export function variableIn(env: Env, name: string): string {
  const value = env[name]?.trim();
  if (value) return value;
  throw new LorepinError("NOT_FOUND", `${name} is not set.`, {
    hint: `Add a line ${name}=… to ${environmentFile(env)}.`,
  });
}
