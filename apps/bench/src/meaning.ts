import { join } from "node:path";
import { type Folder, networkEnv } from "@lorepin/testkit";

/** Turns on search by meaning and embeds the projects. Gives the environment in which it is on. */
export function withMeaning(box: Folder, projects: Folder[]): Record<string, string> {
  // Outside the sandbox, so that the add-on is fetched once.
  const env = { XDG_DATA_HOME: join(import.meta.dirname, "../.cache/data") };
  console.error("Embedding.");
  box.with({ ...networkEnv(), ...env }).lorepin("semantic", "enable");
  for (const project of projects) project.with(env).lorepin("semantic", "index");
  return env;
}
