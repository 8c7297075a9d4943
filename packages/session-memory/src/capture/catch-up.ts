import { clientOf } from "@lorepin/clients/internal";
import type { Context, Location, Project } from "@lorepin/core-store";
import {
  announceWorkload,
  correctStoreTimes,
  currentBranch,
  currentPause,
  DAY_MS,
  ignoreFileErrors,
  listWorktrees,
  loadWithheld,
} from "@lorepin/core-store/internal";
import { trackGit } from "@lorepin/git-tracker";
import { branchTimeline, untrackedTimes } from "@lorepin/git-tracker/internal";
import { HandoffStore } from "../sessions/handoffs.ts";
import { SessionRegistry, type SessionRow } from "../sessions/registry.ts";
import { importTranscript, unreadFiles, unreadTimes } from "../sessions/take-in.ts";
import { closePassedChecks } from "./causes.ts";
import { discoverSessions, transcriptFolders } from "./discover.ts";
import { noteCheckout } from "./note-checkout.ts";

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

interface Unread {
  session: SessionRow;
  files: ReturnType<typeof unreadFiles>;
}

/** The sessions that have something to take in, most recent first. */
function backlogOf({ store }: Project, limit: number): Unread[] {
  const registry = new SessionRegistry(store);
  const sessions = registry.recent(limit);
  const known = registry.filesOf(sessions);
  return sessions
    .map((session, index) => {
      const mayBeOpen = session.endReason === null && index < RECENT_SESSIONS;
      return {
        session,
        files: unreadFiles(registry, session, { known: known.get(session.id) ?? [], mayBeOpen }),
      };
    })
    .filter(({ session, files }) => files.length > 0 || session.stale);
}

interface Reading {
  worktrees: (Location & { branch: string | null })[];
  deadline: number;
  onBytes(bytes: number): void;
  hasGit: boolean;
  live?: string;
  /** However late it is, this file gets a turn, so that every hook makes some way. */
  first?: Unread["files"][number];
}

/** Gives false if the deadline came first. */
async function readSession(project: Project, { session, files }: Unread, reading: Reading): Promise<boolean> {
  const { store, location, git } = project;
  const { worktrees, deadline, onBytes, hasGit, live, first } = reading;
  const checkoutOf = (name: string): Location | undefined =>
    worktrees.find(({ worktree }) => worktree === name);
  const home = checkoutOf(session.worktree);
  const needsBranches = clientOf(session.client)?.namesNoBranch && files.length > 0;
  // Read without git's word on the branch, its work would be filed under none for good.
  if (needsBranches && !hasGit) return true;
  const branchAt = needsBranches && home ? await branchTimeline(git, home) : undefined;
  for (const file of files) {
    if (file !== first && Date.now() > deadline) return false;
    const isWhole = await ignoreFileErrors(location, () =>
      importTranscript(store, session, file, { worktrees, deadline, onBytes, branchAt }),
    );
    if (isWhole === false) return false;
  }
  const stored = new HandoffStore(store).rebuild(session);
  if (!stored) return true;
  closePassedChecks(store, stored.handoff);
  const root = checkoutOf(stored.handoff.worktree ?? session.worktree)?.root;
  if (root && hasGit) await noteCheckout(project, stored, root, session.id === live);
  return true;
}

async function readTranscripts(
  project: Project,
  { quick, live, onProgress }: CatchUpOptions,
  hasGit: boolean,
): Promise<boolean> {
  const locations = listWorktrees(project.location);
  const deadline = quick?.deadline ?? Number.POSITIVE_INFINITY;
  await discoverSessions(project, quick?.folders ?? transcriptFolders(project, locations), deadline);
  const backlog = backlogOf(project, quick ? RECENT_SESSIONS : -1);
  if (backlog.length === 0) return true;

  const total = backlog.flatMap(({ files }) => files).reduce((sum, file) => sum + file.bytes, 0);
  using _workload = announceWorkload("transcripts", total);
  const worktrees = await Promise.all(
    locations.map(async (it) => ({ ...it, branch: await currentBranch(it, project.git) })),
  );
  const reading = {
    worktrees,
    deadline,
    onBytes: progressOver(total, onProgress),
    hasGit,
    live,
    first: backlog[0]?.files[0],
  };
  for (const unread of backlog) if (!(await readSession(project, unread, reading))) return false;
  return true;
}

/**
 * Corrects the future times that are read in until the result is disposed. Such a transcript is taken to be newer than
 * the work that was stored before, and older than recent work that is read along with it.
 */
function correctingNewTimes({ store, features }: Project): Disposable {
  const after = new HandoffStore(store).latestMoment() || Date.now() - DAY_MS;
  return { [Symbol.dispose]: () => correctStoreTimes(store, features, after) };
}

/** Brings the store up to date with git and the transcripts, unless it is paused. Gives false if the deadline left some unread. */
export async function readNewWork(project: Project, options: CatchUpOptions = {}): Promise<boolean> {
  await loadWithheld(project);
  if (currentPause(project.store)) return true;
  // Transcripts are taken in even if git fails, so its fault is thrown last.
  using _clock = correctingNewTimes(project);
  const [tracked] = await Promise.allSettled([trackGit(project)]);
  const isComplete = await readTranscripts(project, options, tracked.status === "fulfilled");
  if (tracked.status === "rejected") throw tracked.reason;
  return isComplete;
}

/** The times of all in the transcripts and the reflogs that has not been read yet. It stays unread. */
export async function timesOfUnread(project: Project): Promise<number[]> {
  const { location } = project;
  await discoverSessions(
    project,
    transcriptFolders(project, listWorktrees(location)),
    Number.POSITIVE_INFINITY,
  );
  const times = [await untrackedTimes(project)];
  for (const file of backlogOf(project, -1).flatMap(({ files }) => files))
    times.push([...((await ignoreFileErrors(location, () => unreadTimes(file))) ?? [])]);
  return times.flat();
}

export const catchUpWithConversations = ({ ui, project }: Context): Promise<boolean> =>
  ui.progress("Reading transcripts", (onProgress) => readNewWork(project(), { onProgress }));
