import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Env, userConfigFolder } from "../files/user-folders.ts";
import type { Location } from "../git/locate.ts";

/** The parts of a config file that can run something. A repository's do nothing until they are trusted. */
export const EXECUTABLE_SECTIONS = ["agents", "services", "automations", "monitoring"];

export interface ConfigFile {
  scope: "user" | "project";
  file: string;
}

/** The path of the user's own config. */
export const userConfigFile = (env: Env): string => join(userConfigFolder(env), "config.json");

/** Where config files may be: the user's, then the project's, which wins. */
export function possibleConfigFiles(location: Location | undefined, env: Env): ConfigFile[] {
  const user: ConfigFile = { scope: "user", file: userConfigFile(env) };
  return location
    ? [user, { scope: "project", file: join(location.root, ".lorepin", "config.json") }]
    : [user];
}

/** The config files that exist: the user's, then the project's. */
export const configFiles = (location: Location | undefined, env: Env): ConfigFile[] =>
  possibleConfigFiles(location, env).filter(({ file }) => existsSync(file));
