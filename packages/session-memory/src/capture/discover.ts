import { existsSync } from "node:fs";
import { relative } from "node:path";
import { identifyTranscript } from "@lorepin/clients";
import { formerClaudeRoot } from "@lorepin/clients/internal";
import type { Location, Project } from "@lorepin/core-store";
import {
  bareCloneFolder,
  folderCreatedAt,
  ifExists,
  ignoreFileErrors,
  isPlainFolder,
  listWorktrees,
  realPath,
} from "@lorepin/core-store/internal";
import { SessionRegistry, statsOf, writeTime } from "../sessions/registry.ts";
import { checkoutOf } from "./checkout-of.ts";
import { findTranscripts } from "./find-transcripts.ts";
import { formerRepositoryTest } from "./former-repositories.ts";
import { isAbove } from "./own-entries.ts";
import { registerChangingSessions, watchTranscript } from "./parent-sessions.ts";

/** The checkout that a conversation began in, with git's name for it and its path at the time. */
interface Origin {
  checkout: Location;
  worktree: string;
  root: string;
}

/** A worktree that was removed from a bare clone's folder is in no checkout, and is known only by its place. */
function removedWorktree(location: Location, cwd: string): Origin | undefined {
  const top = bareCloneFolder(location);
  if (!top || !isAbove(top, cwd) || existsSync(cwd)) return undefined;
  return { checkout: location, worktree: relative(top, cwd), root: cwd };
}

/** A folder that has been at the old path since the conversation ended was not moved, but copied. */
function movedCheckout(worktrees: Location[], path: string, cwd: string): Origin | undefined {
  for (const checkout of worktrees) {
    const root = formerClaudeRoot(path, cwd, checkout.root);
    if (root && (ifExists(() => folderCreatedAt(root)) ?? Number.POSITIVE_INFINITY) > writeTime(path))
      return { checkout, worktree: checkout.worktree, root };
  }
  return undefined;
}

function originOf(location: Location, worktrees: Location[], path: string, cwd: string): Origin | undefined {
  const checkout = checkoutOf(cwd);
  if (checkout?.commonDir === location.commonDir) return { ...checkout, checkout };
  return movedCheckout(worktrees, path, cwd) ?? (checkout ? undefined : removedWorktree(location, cwd));
}

/** Whether a conversation that began in `cwd` could work in this project without being another one's. */
const isParentFolder = ({ env }: Project, worktrees: Location[], cwd: string): boolean =>
  worktrees.some(({ root }) => isAbove(cwd, root)) && isPlainFolder(cwd, env);

async function discover(
  project: Project,
  paths: string[],
  deadline: number,
  sessionId?: string,
): Promise<void> {
  const { store, location } = project;
  const registry = new SessionRegistry(store);
  const wasAnothers = formerRepositoryTest(project);
  let worktrees: Location[] | undefined;
  for (const path of registry.unregisteredPaths(paths)) {
    if (Date.now() > deadline) return;
    const identity = await ignoreFileErrors(location, () => identifyTranscript(path));
    if (!identity) continue;
    const { sessionId: id, client, cwd, isSubagent } = identity;
    worktrees ??= listWorktrees(location);
    const origin = originOf(location, worktrees, path, cwd);
    if (!origin) {
      if (isParentFolder(project, worktrees, realPath(cwd)))
        watchTranscript(store, path, { id, client, isSubagent });
      else registry.addForeign(path);
      continue;
    }
    const { checkout, worktree, root } = origin;
    const stats = statsOf(path);
    if (!stats) continue;
    const isFormer = await wasAnothers(checkout, root === checkout.root ? cwd : checkout.root, stats);
    // A conversation that the user has imported is this project's, wherever it took place.
    if (isFormer && !registry.get(id)) registry.addForeign(path);
    else registry.add({ id, client, worktree, root }, { path, isSubagent }, stats.mtimeMs);
  }
  // The home folder may have hundreds of conversations, which must leave a hook time for the project's own.
  const until = sessionId ? deadline : (Date.now() + deadline) / 2;
  await registerChangingSessions(project, { deadline: until, wasAnothers, sessionId });
}

/**
 * Registers the transcripts that no hook has reported. The folder that a conversation began in decides its project.
 * One that began in a parent folder belongs to each project that it changes.
 */
export async function discoverSessions(
  project: Project,
  limits?: { transcripts: string[]; deadline: number },
): Promise<void> {
  const paths = limits?.transcripts ?? (await findTranscripts(project));
  if (paths.length > 0) await discover(project, paths, limits?.deadline ?? Number.POSITIVE_INFINITY);
}

/** Like `discoverSessions`, for the one conversation whose hook is running in a parent folder. */
export const discoverSession = (
  project: Project,
  id: string,
  transcript: string,
  deadline: number,
): Promise<void> => discover(project, writeTime(transcript) ? [transcript] : [], deadline, id);
