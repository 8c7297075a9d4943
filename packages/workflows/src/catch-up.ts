import { statSync } from "node:fs";
import { ifExists, type Location, listWorktrees, type Project } from "@lorepin/core-store";
import { branchOrigin, tipAt, trackGit } from "@lorepin/git-tracker";
import {
  HandoffStore,
  SessionRegistry,
  type SessionRow,
  takeCheckout,
  takeIn,
  unreadFiles,
  type WasCut,
} from "@lorepin/session-memory";
import { discoverSessions, transcriptFolders } from "./discover.ts";
import { keepHeapSmallFor } from "./heap.ts";

/** A session that was killed is among these at the next start. */
const RECENT_SESSIONS = 30;

export interface CatchUpOptions {
  /** For hooks: look at recent sessions and these folders only, and stop reading at the deadline. */
  quick?: { folders: string[]; deadline: number };
  /** The session whose hook is running: its files are right now as it left them. */
  live?: string;
  onProgress?(fraction: number): void;
}

function lastWritten(registry: SessionRegistry, session: SessionRow): number {
  const times = registry.files(session.id).map(({ path }) => ifExists(() => statSync(path))?.mtimeMs ?? 0);
  return Math.max(0, ...times);
}

async function rebuild(
  project: Project,
  session: SessionRow,
  worktrees: Location[],
  isLive: boolean,
): Promise<void> {
  const { store } = project;
  const wasCut: WasCut = (branch, parent, since) => {
    const origin = branchOrigin(store, branch);
    return origin?.parent === parent && origin.at + 1000 > since;
  };
  const handoffs = new HandoffStore(store);
  const { handoff, checkout } = handoffs.rebuild(session, wasCut) ?? {};
  const root = worktrees.find(({ worktree }) => worktree === session.worktree)?.root;
  if (!handoff || checkout || !root) return;
  const at = isLive ? Date.now() : lastWritten(new SessionRegistry(store), session) || handoff.endedAt;
  const head = await tipAt(project, handoff.branch, handoff.actedAt);
  handoffs.saveCheckout(handoff, takeCheckout(root, handoff, { at, head }));
}

/** Brings the store up to date with git and the transcripts. Gives false if the deadline left some unread. */
export async function catchUp(
  project: Project,
  { quick, live, onProgress }: CatchUpOptions = {},
): Promise<boolean> {
  const { store } = project;
  const registry = new SessionRegistry(store);
  const worktrees = listWorktrees(project.location);
  const deadline = quick?.deadline;
  await trackGit(project);
  discoverSessions(project, quick?.folders ?? transcriptFolders(project, worktrees), deadline);

  const sessions = registry.recent(quick ? RECENT_SESSIONS : -1);
  const backlog = sessions.map((session) => ({ session, files: unreadFiles(registry, session) }));
  const total = backlog.flatMap(({ files }) => files).reduce((sum, file) => sum + file.bytes, 0);
  keepHeapSmallFor(total);
  let read = 0;
  const onBytes = (count: number): void => {
    read += count;
    onProgress?.(Math.min(1, read / Math.max(1, total)));
  };
  const options = { roots: worktrees.map(({ root }) => root), deadline, onBytes };
  for (const { session, files } of backlog.filter((it) => it.files.length > 0 || it.session.stale)) {
    for (const file of files) if (!(await takeIn(store, session, file, options))) return false;
    await rebuild(project, session, worktrees, session.id === live);
  }
  return true;
}
