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
import {
  branchTimeline,
  type RefReader,
  readAllBranches,
  tipAt,
  untrackedTimes,
} from "@lorepin/git-tracker/internal";
import { captureCheckoutState } from "../sessions/checkout-state.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { forksOf } from "../sessions/links.ts";
import { SessionRegistry, type SessionRow, writeTimes } from "../sessions/registry.ts";
import { discoverSessions } from "./discover.ts";
import { importTranscript, type UnreadTranscript, unreadFiles, unreadTimes } from "./import-transcript.ts";
import { beganAbove } from "./own-entries.ts";
import { registerForkedSessions } from "./parent-sessions.ts";
import { withBranchTimelines } from "./relative-paths.ts";
import { closePassedChecks } from "./suggestion-causes.ts";

/** How many sessions a hook looks at. One that was killed is still among these at the next start. */
const RECENT_SESSIONS = 30;
/** For this many sessions, reading all branches at once is quicker than asking git about each. */
const MANY_SESSIONS = 5;
/** Allows for a tool that was still writing when its session was killed. */
const LATE_WRITE_MS = 1000;

export interface ReadNewWorkOptions {
  /** For hooks: look at recent sessions and these transcripts only, and stop reading at the deadline. */
  quick?: { transcripts: string[]; deadline: number };
  /** The session whose hook is running. The files that it edited are now exactly as it left them. */
  live?: string;
  onProgress?(fraction: number): void;
}

interface UnreadSession {
  session: SessionRow;
  files: UnreadTranscript[];
}

/** Returns the sessions that have something to import, most recent first. */
function backlogOf({ store }: Project, limit: number): UnreadSession[] {
  const registry = new SessionRegistry(store);
  const sessions = registry.recent(limit);
  const known = registry.filesOf(sessions);
  return sessions.flatMap((session, index) => {
    const mayBeOpen = session.endReason === null && index < RECENT_SESSIONS;
    const files = unreadFiles(registry, session, known.get(session.id) ?? [], mayBeOpen);
    return files.length > 0 || session.stale ? { session, files } : [];
  });
}

/** Records how a session left its worktree: as it is now if the session is live, or else as it was at its end. */
async function recordCheckoutState(
  project: Project,
  { handoff, checkout: previous }: StoredHandoff,
  root: string,
  { isLive, refs }: { isLive: boolean; refs?: RefReader },
): Promise<void> {
  if (previous?.actedAt === handoff.actedAt) return;
  const files = new SessionRegistry(project.store).files(handoff.sessionId);
  // A conversation that came from another store never touched the files here.
  if (files.length === 0 && previous) return;
  const lastWritten = Math.max(handoff.endedAt, ...writeTimes(files));
  const endedBy = clientOf(handoff.client)?.hasRoughTimes ? lastWritten : handoff.endedAt + LATE_WRITE_MS;
  const at = isLive ? Date.now() : Math.min(lastWritten, endedBy);
  const workedAt = handoff.workedAt ?? handoff.startedAt;
  const head =
    previous?.workedAt === workedAt ? previous.head : await tipAt(project, handoff.branch, workedAt, refs);
  const state = captureCheckoutState(root, handoff, { at, head }, previous);
  new HandoffStore(project.store).saveCheckout(handoff, state);
}

interface SessionReadOptions {
  worktrees: (Location & { branch: string | null })[];
  deadline: number;
  onBytes(bytes: number): void;
  hasGit: boolean;
  refs?: RefReader;
  live?: string;
  /** This file is read even after the deadline, so that every hook makes some progress. */
  first?: UnreadTranscript;
}

/** Returns false if the deadline came first. */
async function readSession(
  project: Project,
  { session, files }: UnreadSession,
  options: SessionReadOptions,
): Promise<boolean> {
  const { store, location, git } = project;
  const { deadline, onBytes, hasGit, refs, live, first } = options;
  const isFromParent = files.length > 0 && beganAbove(project, session);
  const worktrees =
    isFromParent && hasGit ? await withBranchTimelines(git, options.worktrees) : options.worktrees;
  const checkoutOf = (name: string): Location | undefined =>
    worktrees.find(({ worktree }) => worktree === name);
  const home = checkoutOf(session.worktree);
  const needsBranches = isFromParent || (clientOf(session.client)?.namesNoBranch && files.length > 0);
  // Without git the branch is unknown, and the work would be stored under no branch for good.
  if (needsBranches && !hasGit) return true;
  const branchAt = needsBranches && home ? await branchTimeline(git, home) : undefined;
  if (files.length === 0 && Date.now() > deadline) return false;
  for (const file of files) {
    if (file !== first && Date.now() > deadline) return false;
    const isWhole = await ignoreFileErrors(location, () =>
      importTranscript(store, session, file, { worktrees, deadline, onBytes, branchAt }),
    );
    if (isWhole === false) return false;
  }
  const handoffs = new HandoffStore(store);
  if (handoffs.mayBeWithdrawn(session.id)) {
    const { withdrawFromRecords } = await import("./withdraw.ts");
    store.transaction(() => withdrawFromRecords(store, session));
  }
  const stored = handoffs.rebuild(session);
  if (!stored) return true;
  closePassedChecks(store, stored.handoff);
  const root = checkoutOf(stored.handoff.worktree ?? session.worktree)?.root;
  if (root && hasGit) await recordCheckoutState(project, stored, root, { isLive: session.id === live, refs });
  return true;
}

async function readTranscripts(
  project: Project,
  { quick, live, onProgress }: ReadNewWorkOptions,
  hasGit: boolean,
): Promise<boolean> {
  const deadline = quick?.deadline ?? Number.POSITIVE_INFINITY;
  await discoverSessions(project, quick);
  const backlog = backlogOf(project, quick ? RECENT_SESSIONS : -1);
  if (backlog.length === 0) return true;

  const total = backlog.flatMap(({ files }) => files).reduce((sum, file) => sum + file.bytes, 0);
  using _workload = announceWorkload("transcripts", total);
  const worktrees = await Promise.all(
    listWorktrees(project.location).map(async (it) => ({
      ...it,
      branch: await currentBranch(it, project.git),
    })),
  );
  let done = 0;
  const onBytes = (bytes: number): void => {
    done += bytes;
    onProgress?.(Math.min(1, done / Math.max(1, total)));
  };
  const refs = hasGit && backlog.length >= MANY_SESSIONS ? await readAllBranches(project.git) : undefined;
  const options = { worktrees, deadline, onBytes, hasGit, refs, live, first: backlog[0]?.files[0] };
  for (const unread of backlog) if (!(await readSession(project, unread, options))) return false;
  // A fork's hand-off is made from its parent's entries too, and the parent is mostly read after it.
  const registry = new SessionRegistry(project.store);
  const forks = backlog.flatMap(({ session }) => forksOf(project.store, session.id));
  for (const session of Array.from(new Set(forks), (id) => registry.get(id)))
    if (session?.stale && !(await readSession(project, { session, files: [] }, options))) return false;
  return !registerForkedSessions(project.store) || readTranscripts(project, { quick, live }, hasGit);
}

/** Imports new work from git and the transcripts, unless paused. Returns false if the deadline left some unread. */
export async function readNewWork(project: Project, options: ReadNewWorkOptions = {}): Promise<boolean> {
  await loadWithheld(project);
  if (currentPause(project.store)) return true;
  // Times in the future are corrected at the end: to after the stored work, and before other recent work read now.
  const after = new HandoffStore(project.store).latestWorkTime() || Date.now() - DAY_MS;
  using _clock = { [Symbol.dispose]: () => correctStoreTimes(project.store, project.features, after) };
  // Transcripts are imported even if git fails, so its error is thrown last.
  const [tracked] = await Promise.allSettled([trackGit(project)]);
  const isComplete = await readTranscripts(project, options, tracked.status === "fulfilled");
  if (tracked.status === "rejected") throw tracked.reason;
  return isComplete;
}

/** Returns the times of everything in the transcripts and reflogs that is still unread, without importing it. */
export async function timesOfUnread(project: Project): Promise<number[]> {
  await discoverSessions(project);
  const times = [await untrackedTimes(project)];
  for (const file of backlogOf(project, -1).flatMap(({ files }) => files))
    times.push([...((await ignoreFileErrors(project.location, () => unreadTimes(file))) ?? [])]);
  return times.flat();
}

export const catchUpWithConversations = ({ ui, project }: Context): Promise<boolean> =>
  ui.progress("Reading transcripts", (onProgress) => readNewWork(project(), { onProgress }));
