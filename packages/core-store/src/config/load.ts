import type { Env } from "../files/user-folders.ts";
import type { Location } from "../git/locate.ts";
import { configFiles } from "./files.ts";
import type { SettingsGroup } from "./settings.ts";

/** Reads a group of settings from the user's config and, given a location, the project's. */
export async function loadSettings<Values extends object>(
  group: SettingsGroup<Values>,
  location: Location | undefined,
  env: Env,
): Promise<Values> {
  const files = configFiles(location, env);
  // Most projects have no config file, and their hooks then never load the parser.
  if (files.length === 0) return group.defaults;
  return (await import("./read.ts")).readConfig(files, [group]).values[group.name] as Values;
}
