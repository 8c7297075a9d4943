import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Location } from "./locate.ts";
import { type Env, userConfigFolder } from "./user-folders.ts";

export interface Config {
  brief: { maxCharacters: number };
}

export const DEFAULT_CONFIG: Config = { brief: { maxCharacters: 4000 } };

/** The config files that exist: the user's, then the project's, which wins. */
export function configFiles(location: Location | undefined, env: Env): string[] {
  const folders = [userConfigFolder(env), ...(location ? [join(location.root, ".lorepin")] : [])];
  return folders.map((folder) => join(folder, "config.json")).filter((file) => existsSync(file));
}

/** Most projects have no config file, and their hooks never load the parser. */
export async function loadConfig(location: Location | undefined, env: Env): Promise<Config> {
  const files = configFiles(location, env);
  return files.length === 0 ? DEFAULT_CONFIG : (await import("./config.ts")).readConfig(files).config;
}
