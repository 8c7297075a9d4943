import { clientOf } from "@lorepin/clients";
import { currentBranch, currentPause, listWorktrees, type Project } from "@lorepin/core-store";
import { branchTimeline, trackGit } from "@lorepin/git-tracker";
import { SessionRegistry, takeIn, unreadFiles } from "@lorepin/session-memory";
import { discoverSessions, transcriptFolders } from "./discover.ts";
import { despiteFileFault } from "./faults.ts";
import { closePassedChecks } from "./goodbye/causes.ts";
import { keepHeapSmallFor } from "./heap.ts";
import { noteCheckout, rebuildHandoffs } from "./rebuild.ts";

/** A session that was killed is among these at the next start. */
const RECENT_SESSIONS = 30;

export interface CatchUpOptions {
  /** For hooks: look at recent sessions and these folders only, and stop reading at the deadline. */
  quick?: { folders: string[]; deadline: number };
  /** The session whose hook is running: its files are right now as it left them. */
  live?: string;
  onProgress?(fraction: number): void;
}

function progressOver(total: number, onProgress: CatchUpOptions["onProgress"]): (bytes: number) => void {
  let read = 0;
  return (bytes) => {
    read += bytes;
    onProgress?.(Math.min(1, read / Math.max(1, total)));
  };
}

async function readTranscripts(
  project: Project,
  { quick, live, onProgress }: CatchUpOptions,
  hasGit: boolean,
): Promise<boolean> {
  const { store, location, git } = project;
  const registry = new SessionRegistry(store);
  const locations = listWorktrees(location);
  const deadline = quick?.deadline ?? Number.POSITIVE_INFINITY;
  await discoverSessions(project, quick?.folders ?? transcriptFolders(project, locations), deadline);
  const sessions = registry.recent(quick ? RECENT_SESSIONS : -1);
  const known = registry.filesOf(sessions);
  const backlog = sessions
    .map((session, index) => {
      const mayBeOpen = session.endReason === null && index < RECENT_SESSIONS;
      return {
        session,
        files: unreadFiles(registry, session, { known: known.get(session.id) ?? [], mayBeOpen }),
      };
    })
    .filter(({ session, files }) => files.length > 0 || session.stale);
  if (backlog.length === 0) return true;

  const total = backlog.flatMap(({ files }) => files).reduce((sum, file) => sum + file.bytes, 0);
  keepHeapSmallFor(total);
  const worktrees = await Promise.all(
    locations.map(async (it) => ({ ...it, branch: await currentBranch(it, git) })),
  );
  const options = { worktrees, deadline, onBytes: progressOver(total, onProgress) };
  // However late it is, the most recent transcript gets a turn, so that every hook makes some way.
  const first = backlog[0]?.files[0];
  for (const { session, files } of backlog) {
    const home = worktrees.find(({ worktree }) => worktree === session.worktree);
    const needsBranches = clientOf(session.client)?.namesNoBranch && files.length > 0;
    // Read without git's word on the branch, its work would be filed under none for good.
    if (needsBranches && !hasGit) continue;
    const branchAt = needsBranches && home ? await branchTimeline(git, home) : undefined;
    for (const file of files) {
      if (file !== first && Date.now() > deadline) return false;
      if (
        (await despiteFileFault(location, () => takeIn(store, session, file, { ...options, branchAt }))) ===
        false
      )
        return false;
    }
    const stored = rebuildHandoffs(project, session);
    if (stored) closePassedChecks(store, stored.handoff);
    const root = worktrees.find(
      ({ worktree }) => worktree === (stored?.handoff.worktree ?? session.worktree),
    )?.root;
    if (stored && root && hasGit) await noteCheckout(project, stored, root, session.id === live);
  }
  return true;
}

/** Brings the store up to date with git and the transcripts, unless it is paused. Gives false if the deadline left some unread. */
export async function catchUp(project: Project, options: CatchUpOptions = {}): Promise<boolean> {
  if (currentPause(project.store)) return true;
  // Transcripts are taken in even if git fails, so its fault is thrown last.
  const [tracked] = await Promise.allSettled([trackGit(project)]);
  const isComplete = await readTranscripts(project, options, tracked.status === "fulfilled");
  if (tracked.status === "rejected") throw tracked.reason;
  return isComplete;
}
