import { configFiles } from "./config/files.ts";
import type { Project } from "./contracts.ts";
import { explain, isLorepinError } from "./errors.ts";

/**
 * Says that trust was withdrawn, if it was. A repository that was never trusted is not mentioned: its agents would have
 * it nag everyone who clones it.
 */
export async function trustNotice({ location, env }: Project): Promise<string | null> {
  if (!configFiles(location, env).some(({ scope }) => scope === "project")) return null;
  const { trustError, trustOf } = await import("./trust.ts");
  try {
    const trust = trustOf(location, env);
    return trust.state === "withdrawn" ? explain(trustError(trust)) : null;
  } catch (error) {
    // Nothing runs from a config that cannot be read, and whatever was asked for still stands.
    if (isLorepinError(error)) return explain(error);
    throw error;
  }
}
