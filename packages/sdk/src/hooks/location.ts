import type { parseHookEvent } from "@lorepin/clients";
import { hookProjectFolder } from "@lorepin/clients/internal";
import type { Env, Location } from "@lorepin/core-store";
import { locate } from "@lorepin/core-store";
import { isInitialized } from "@lorepin/core-store/internal";
/** The project that a hook is for. A conversation belongs to the one it was started in, even after the agent has changed to another. */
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
