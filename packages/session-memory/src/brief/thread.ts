// Chooses the conversations that a brief is about.

import { posix } from "node:path";
import type { Project, Store } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import { type Handoff, isWork, lastWorkTime, projectFiles } from "../handoff/handoff.ts";
import { continueHandoff } from "../handoff/lists.ts";
import { continuesEarlierWork } from "../handoff/requests.ts";
import { droppedTest } from "../sessions/drops.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { type BranchWork, findWork, workScopes } from "./lineage.ts";

const MAX_TALKS = 30;
const MAX_CONTINUED = 5;
/** How many conversations are searched for one that worked in a folder. */
const FOLDER_LOOK_BACK = 40;
const RELATED_WITHIN_MS = 14 * DAY_MS;

export interface ConversationThread {
  /** The last conversation that did work, joined with any earlier ones that it continued. */
  main: BranchWork;
  /** Earlier work that is related to it, newest first. */
  earlier: Handoff[];
  /** Later conversations that only talked, newest first. */
  later: Handoff[];
  /** Newer work outside the folder that the conversation was started in. */
  newer?: Handoff;
  /** The rest of the recent work. It is not shown, but its checks count. */
  unrelated?: Handoff[];
}

/** Joins a conversation that only said "continue" to the work before it. What is joined is removed from `older`. */
function withContinued(main: BranchWork, older: StoredHandoff[]): BranchWork {
  let { handoff } = main;
  while (continuesEarlierWork(handoff) && older[0])
    handoff = continueHandoff((older.shift() as StoredHandoff).handoff, handoff);
  return { ...main, handoff };
}

const weightOf = ({ files, requests, commits }: Handoff): number =>
  files.length + requests.length + commits.length;

/** The work just before (`isPrevious`) also counts as related if the main work was small, such as fixing a typo. */
function isRelated(main: Handoff, other: Handoff, isPrevious: boolean): boolean {
  const isForkedFrom = other.startedAt === main.startedAt;
  if (isForkedFrom || other.branch !== main.branch || main.startedAt - other.endedAt > RELATED_WITHIN_MS)
    return false;
  // It was still going on during the last turn of the main work.
  if (other.endedAt > main.turnAt) return true;
  if (isPrevious && weightOf(main) <= 3 && weightOf(other) > weightOf(main)) return true;
  const paths = new Set(projectFiles(main).map(({ path }) => path));
  return (
    other.failures.length + other.openTasks.length > 0 ||
    projectFiles(other).some(({ path }) => paths.has(path))
  );
}

/** The work that edited a file in a folder, or else in the nearest folder above it that has any, short of the root. */
function workBelow(work: BranchWork[], folder: string): BranchWork[] {
  if (folder === "" || folder === ".") return work;
  const below = work.filter(({ handoff }) =>
    projectFiles(handoff).some(({ path }) => path.startsWith(`${folder}/`)),
  );
  return below.length > 0 ? below : workBelow(work, posix.dirname(folder));
}

/**
 * Returns the last work on a branch, with the related conversations before and after it. With a `folder` of the
 * repository, it is the last work there, if there is any.
 */
export function branchThread(
  project: Project,
  branch: string | null,
  folder = "",
): ConversationThread | undefined {
  const scopes = workScopes(project, branch);
  const work = findWork(project, scopes, folder ? FOLDER_LOOK_BACK : undefined);
  const below = workBelow(work, folder);
  const [first] = below;
  const after = first ? lastWorkTime(first.handoff) : scopes[0].after;
  // A script that only asks a model something, such as for a commit message, is no conversation of the user's.
  const talk = new HandoffStore(project.store)
    .list({ ...scopes[0], after, isWork: false, limit: MAX_TALKS })
    .filter(({ handoff }) => handoff.requests.some(({ via }) => via !== "script"));
  if (!first) {
    const main = talk[0] && withContinued({ ...talk[0], descent: "own" }, talk.slice(1));
    return main && { main, earlier: [], later: [] };
  }

  const older = work.slice(work.indexOf(first) + 1);
  const main = withContinued(first, older);
  const before = older.map(({ handoff }) => handoff);
  const isDropped = droppedTest(project.store);
  const earlier = older
    .filter((it, index) => below.includes(it) && isRelated(main.handoff, it.handoff, index === 0))
    .map(({ handoff }) => handoff)
    .filter((it) => !isDropped(it))
    .slice(0, 2);
  const newer = work.slice(0, work.indexOf(first)).map(({ handoff }) => handoff);
  const later = talk.map(({ handoff }) => handoff);
  // The same conversation may have come on to this branch, such as to merge its work.
  const sequel = later.find(({ sessionId }) => sessionId === main.handoff.sessionId);
  const joined = sequel && { ...continueHandoff(main.handoff, sequel), branch: main.handoff.branch };
  return {
    main: { ...main, handoff: joined ?? main.handoff },
    earlier,
    newer: newer[0],
    unrelated: [
      ...newer.slice(1),
      ...before.filter((it) => !earlier.includes(it)),
      ...later.filter(isDropped),
    ],
    later: later.filter((it) => it !== sequel && !isDropped(it)),
  };
}

/** Returns one conversation's state across all its branches, joined only with work that it was told to continue. */
export function ownThread(
  project: Project,
  branch: string | null,
  sessionId: string,
): ConversationThread | undefined {
  const handoffs = new HandoffStore(project.store);
  const all = handoffs.ofSession(sessionId);
  const last = all.find(({ handoff }) => isWork(handoff)) ?? all[0];
  if (!last) return undefined;
  const whole =
    all.length > 1
      ? {
          ...handoffs.buildForSession({ id: sessionId, client: last.handoff.client }),
          branch: last.handoff.branch,
        }
      : last.handoff;
  // A check run on another branch says nothing about this one.
  const { failures, passes } =
    all.find(({ handoff }) => handoff.branch === branch && isWork(handoff))?.handoff ?? whole;
  const work = continuesEarlierWork(whole) ? findWork(project, workScopes(project, branch)) : [];
  const older = work.filter(({ handoff }) => lastWorkTime(handoff) < whole.startedAt);
  const main = withContinued({ ...last, handoff: { ...whole, failures, passes }, descent: "own" }, older);
  return { main, earlier: [], later: [] };
}

/** Joins a hand-off to the work before it on its branch, if it was only told to continue that. */
export function withWorkItContinued(store: Store, stored: StoredHandoff): BranchWork {
  const { handoff } = stored;
  const query = {
    branch: handoff.branch ?? "",
    isWork: true,
    startedBefore: handoff.startedAt,
    limit: MAX_CONTINUED,
  };
  const older = continuesEarlierWork(handoff) ? new HandoffStore(store).list(query) : [];
  return withContinued({ ...stored, descent: "own" }, older);
}

/** Returns the thread of one chosen hand-off. The checks of later conversations on its branch count. */
export function threadOf({ store }: Project, stored: StoredHandoff): ConversationThread {
  const { handoff } = stored;
  const handoffs = new HandoffStore(store);
  const main = withWorkItContinued(store, stored);
  const since = main.handoff.failures.length > 0 ? handoffs.endedAfter(main.handoff.startedAt) : [];
  const unrelated = since
    .map((it) => it.handoff)
    .filter(
      (it) =>
        it.branch === handoff.branch && it.sessionId !== handoff.sessionId && it.endedAt > handoff.startedAt,
    );
  return { main, earlier: [], later: [], unrelated };
}

/** Returns work on another branch that is newer than the thread's, by a conversation that began in this worktree. */
export function workElsewhere(
  project: Project,
  branch: string | null,
  thread?: ConversationThread,
): Handoff | undefined {
  const { worktree } = project.location;
  const after = thread && isWork(thread.main.handoff) ? lastWorkTime(thread.main.handoff) : undefined;
  const [latest] = new HandoffStore(project.store).list({ worktree, isWork: true, after, limit: 1 });
  const other = latest?.handoff;
  const known = [branch, thread?.main.handoff.movedTo];
  return other?.branch && !known.includes(other.branch) ? other : undefined;
}
