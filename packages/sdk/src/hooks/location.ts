import type { parseHookEvent } from "@lorepin/clients";
import { hookProjectFolder } from "@lorepin/clients/internal";
import { type Env, type Location, locate } from "@lorepin/core-store";
import { isInitialized } from "@lorepin/core-store/internal";

/** Finds a hook's project: the one that the conversation started in, even if the agent has since moved to another. */
export function hookLocation(
  event: ReturnType<typeof parseHookEvent>,
  namedClient: string,
  env: Env,
): Location | undefined {
  const { client = namedClient, cwd, roots = [] } = event ?? {};
  const current = locate(cwd || ".");
  const startedIn = hookProjectFolder(client, env);
  const own = startedIn && startedIn !== cwd ? locate(startedIn) : current;
  const found = [own?.commonDir === current?.commonDir ? current : own, ...roots.map(locate)];
  return found.find((it) => it && isInitialized(it));
}
