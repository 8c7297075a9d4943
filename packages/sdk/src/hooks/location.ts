import { dirname, resolve } from "node:path";
import type { parseHookEvent } from "@lorepin/clients";
import { hookProjectFolder } from "@lorepin/clients/internal";
import { type Env, type Location, locate } from "@lorepin/core-store";
import {
  checkoutsIn,
  existingPath,
  holdsHome,
  isInitialized,
  isPlainFolder,
} from "@lorepin/core-store/internal";

type Event = ReturnType<typeof parseHookEvent>;

/** A folder that is in no repository, as a real path, and the checkouts in it where Lorepin is set up. */
export interface ParentFolder {
  folder: string;
  checkouts: [Location, ...Location[]];
}

/** Where the conversation started, if that is in no repository. */
function plainStart({ client, cwd }: NonNullable<Event>, env: Env): string | undefined {
  const start = hookProjectFolder(client, env) || cwd || ".";
  return isPlainFolder(start, env) ? existingPath(start) : undefined;
}

/** For cues in a parent folder: the project that holds the tool's file, or that the agent is in. */
function cueLocation(event: Event, env: Env): Location | undefined {
  if (!event || !("agent" in event) || !plainStart(event, env)) return undefined;
  const folders = "files" in event ? event.files.map((it) => dirname(resolve(event.cwd, it))) : [event.cwd];
  return folders.map(locate).find((it) => it && isInitialized(it));
}

/** Finds a hook's project: the one that the conversation started in, even if the agent has since moved to another. */
export function hookLocation(event: Event, namedClient: string, env: Env): Location | undefined {
  const { client = namedClient, cwd, roots = [] } = event ?? {};
  const current = locate(cwd || ".");
  const startedIn = hookProjectFolder(client, env);
  const own = startedIn && startedIn !== cwd ? locate(startedIn) : current;
  const found = [own?.commonDir === current?.commonDir ? current : own, ...roots.map(locate)];
  return found.find((it) => it && isInitialized(it)) ?? cueLocation(event, env);
}

/**
 * Finds the projects below a conversation that is in none. The home folder does not count: most conversations there
 * are about no project, and should not wait for all of them.
 */
export function hookParentFolder(event: NonNullable<Event>, env: Env): ParentFolder | undefined {
  const folder = plainStart(event, env);
  if (!folder || holdsHome(folder, env)) return undefined;
  const [first, ...rest] = checkoutsIn(folder).filter(isInitialized);
  return first && { folder, checkouts: [first, ...rest] };
}
