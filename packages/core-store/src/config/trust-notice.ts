import { explain, isLorepinError } from "../errors.ts";
import type { Env } from "../files/user-folders.ts";
import type { Location } from "../git/locate.ts";
import { configFiles } from "./files.ts";

/**
 * A notice that trust was withdrawn, or null. A repository that was never trusted gets none, or else everyone who clones
 * it would be nagged.
 */
export async function trustNotice({
  location,
  env,
}: {
  location: Location;
  env: Env;
}): Promise<string | null> {
  if (!configFiles(location, env).some(({ scope }) => scope === "project")) return null;
  const { trustError, trustOf } = await import("./trust.ts");
  try {
    const trust = trustOf(location, env);
    return trust.state === "withdrawn" ? explain(trustError(trust)) : null;
  } catch (error) {
    // An unreadable config runs nothing, so it is only reported, and the caller's command still succeeds.
    if (isLorepinError(error)) return explain(error);
    throw error;
  }
}
