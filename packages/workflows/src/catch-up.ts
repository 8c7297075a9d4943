import { statSync } from "node:fs";
import { ifExists, listWorktrees, type Project } from "@lorepin/core-store";
import { branchOrigin, tipAt, trackGit } from "@lorepin/git-tracker";
import {
  type Handoff,
  HandoffStore,
  SessionRegistry,
  takeCheckout,
  takeIn,
  unreadFiles,
  type WasCut,
} from "@lorepin/session-memory";
import { discoverSessions, transcriptFolders } from "./discover.ts";
import { despiteFileFault } from "./faults.ts";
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

const wasCutIn =
  ({ store }: Project): WasCut =>
  (branch, parent, since) => {
    const origin = branchOrigin(store, branch);
    // Git knows the moment of a cut to the second.
    return origin?.parent === parent && origin.at + 1000 > since;
  };

/** Notes how a session left its worktree: as it is now if the session is live, or else when it last wrote. */
async function noteCheckout(
  project: Project,
  handoff: Handoff,
  root: string,
  isLive: boolean,
): Promise<void> {
  const files = new SessionRegistry(project.store).files(handoff.sessionId);
  const lastWritten = Math.max(0, ...files.map(({ path }) => ifExists(() => statSync(path))?.mtimeMs ?? 0));
  const at = isLive ? Date.now() : lastWritten || handoff.endedAt;
  const head = await tipAt(project, handoff.branch, handoff.actedAt);
  new HandoffStore(project.store).saveCheckout(handoff, takeCheckout(root, handoff, { at, head }));
}

/** Brings the store up to date with git and the transcripts. Gives false if the deadline left some unread. */
export async function catchUp(
  project: Project,
  { quick, live, onProgress }: CatchUpOptions = {},
): Promise<boolean> {
  const { store } = project;
  const registry = new SessionRegistry(store);
  const worktrees = listWorktrees(project.location);
  const deadline = quick?.deadline ?? Number.POSITIVE_INFINITY;
  // Transcripts are taken in even if git fails, so its fault is thrown last.
  const tracking = trackGit(project);
  const [tracked] = await Promise.allSettled([tracking]);
  await discoverSessions(project, quick?.folders ?? transcriptFolders(project, worktrees), deadline);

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
  let isComplete = true;
  for (const { session, files } of backlog.filter((it) => it.files.length > 0 || it.session.stale)) {
    // The first session is the most recent one, and gets its turn however late it is.
    isComplete = read === 0 || Date.now() <= deadline;
    for (const file of files)
      isComplete &&=
        (await despiteFileFault(project.location, () => takeIn(store, session, file, options))) ?? true;
    if (!isComplete) break;
    const stored = new HandoffStore(store).rebuild(session, wasCutIn(project));
    const root = worktrees.find(({ worktree }) => worktree === session.worktree)?.root;
    if (stored && !stored.checkout && root && tracked.status === "fulfilled") {
      await noteCheckout(project, stored.handoff, root, session.id === live);
    }
  }
  await tracking;
  return isComplete;
}
