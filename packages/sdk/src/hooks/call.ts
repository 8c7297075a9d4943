import type { Env, Feature, Location, Project, ProjectOptions } from "@lorepin/core-store";
import { openProject } from "@lorepin/core-store";
import { withCore } from "../with-core.ts";

/** A hook's event, and where it is handled. */
export interface HookCall<Event> {
  event: Event;
  location: Location;
  env: Env;
  features: readonly Feature[];
}

/** Opens the project for a hook, which cannot wait long for a busy store. */
export const openForHook = (
  { location, env, features }: HookCall<unknown>,
  options: Pick<ProjectOptions, "busyTimeoutMs" | "signal"> = { busyTimeoutMs: 500 },
): Project => openProject(location, { env, features: withCore(features), ...options });
