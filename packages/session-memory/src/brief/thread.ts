// Which conversations a brief is about.

import type { Project } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import { type CheckFailure, type Handoff, isWork, lastWorkTime, projectFiles } from "../handoff/handoff.ts";
import { continueHandoff, standingFailures } from "../handoff/merge.ts";
import { picksUp } from "../handoff/requests.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { placesOf, type Work, workIn } from "./lineage.ts";

const MAX_TALKS = 30;
const RELATED_WITHIN_MS = 14 * DAY_MS;

export interface Thread {
  /** The last real work, joined with the conversations that it only picked up. */
  main: Work;
  /** Work before it that still bears on it, newest first. */
  earlier: Handoff[];
  /** Conversations after it that were no work, newest first. */
  later: Handoff[];
}

/** Joins "continue" to the work that it continued. `older` is newest first, and loses what was joined. */
function withContinued(main: Work, older: StoredHandoff[]): Work {
  let { handoff } = main;
  while (picksUp(handoff) && older[0])
    handoff = continueHandoff((older.shift() as StoredHandoff).handoff, handoff);
  return { ...main, handoff };
}

const weightOf = ({ files, requests, commits }: Handoff): number =>
  files.length + requests.length + commits.length;

/** `isPrevious` work also stays in view when what followed it was a small thing, such as a typo. */
function bearsOn(main: Handoff, other: Handoff, isPrevious: boolean): boolean {
  const isForkedFrom = other.startedAt === main.startedAt;
  if (isForkedFrom || other.branch !== main.branch || main.startedAt - other.endedAt > RELATED_WITHIN_MS)
    return false;
  if (isPrevious && weightOf(main) <= 3 && weightOf(other) > weightOf(main)) return true;
  const paths = new Set(projectFiles(main).map(({ path }) => path));
  return (
    other.failures.length + other.openTasks.length > 0 ||
    projectFiles(other).some(({ path }) => paths.has(path))
  );
}

/** The last real work on a branch. */
export function branchThread(project: Project, branch: string | null): Thread | undefined {
  const places = placesOf(project, branch);
  const [first, ...older] = workIn(project, places);
  const after = first ? lastWorkTime(first.handoff) : places[0].after;
  const talk = new HandoffStore(project.store)
    .list({ ...places[0], after, isWork: false, limit: MAX_TALKS })
    .filter(({ handoff }) => handoff.requests.length > 0);
  if (!first)
    return (
      talk[0] && {
        main: withContinued({ ...talk[0], descent: "own" }, talk.slice(1)),
        earlier: [],
        later: [],
      }
    );

  const main = withContinued(first, older);
  const earlier = older
    .map(({ handoff }) => handoff)
    .filter((other, index) => bearsOn(main.handoff, other, index === 0));
  const later = talk.map(({ handoff }) => handoff);
  // The same conversation may have come on to this branch, such as to merge its work.
  const sequel = later.find(({ sessionId }) => sessionId === main.handoff.sessionId);
  const joined = sequel && { ...continueHandoff(main.handoff, sequel), branch: main.handoff.branch };
  return {
    main: { ...main, handoff: joined ?? main.handoff },
    earlier: earlier.slice(0, 2),
    later: later.filter((it) => it !== sequel),
  };
}

/** One conversation's own state across all its branches, and of others only the work that it said to continue. */
export function ownThread(project: Project, branch: string | null, sessionId: string): Thread | undefined {
  const handoffs = new HandoffStore(project.store);
  const all = handoffs.ofSession(sessionId);
  const last = all.find(({ handoff }) => isWork(handoff)) ?? all[0];
  if (!last) return undefined;
  const whole =
    all.length > 1
      ? { ...handoffs.whole({ id: sessionId, client: last.handoff.client }), branch: last.handoff.branch }
      : last.handoff;
  // A check run on another branch says nothing about this one.
  const { failures, passes } =
    all.find(({ handoff }) => handoff.branch === branch && isWork(handoff))?.handoff ?? whole;
  const work = picksUp(whole) ? workIn(project, placesOf(project, branch)) : [];
  const older = work.filter(({ handoff }) => lastWorkTime(handoff) < whole.startedAt);
  return {
    main: withContinued({ ...last, handoff: { ...whole, failures, passes }, descent: "own" }, older),
    earlier: [],
    later: [],
  };
}

/** Work that a conversation begun in this worktree did on another branch, after all that the thread tells of. */
export function workElsewhere(
  project: Project,
  branch: string | null,
  thread: Thread | undefined,
): Handoff | undefined {
  const { worktree } = project.location;
  const after = thread && isWork(thread.main.handoff) ? lastWorkTime(thread.main.handoff) : undefined;
  const [latest] = new HandoffStore(project.store).list({ worktree, isWork: true, after, limit: 1 });
  const other = latest?.handoff;
  return other?.branch && other.branch !== branch && other.branch !== thread?.main.handoff.movedTo
    ? other
    : undefined;
}

/** The failures that stand after some conversations, oldest first. A commit or push by anyone settles a failed one. */
export function standingChecks(
  { events }: Project,
  handoffs: Handoff[],
  branch: string | null,
): CheckFailure[] {
  const wentThrough = ({ checks, at }: CheckFailure): boolean =>
    checks.every(
      ({ kind, tool }) =>
        kind === "git" &&
        events.list({ branch, source: "git", types: [tool.slice(4)], since: at, limit: 1 }).length > 0,
    );
  return standingFailures(handoffs).filter((failure) => !wentThrough(failure));
}

/** Checks that other conversations ran settle or add to the main one's. */
export function withOtherChecks(project: Project, { main: { handoff }, earlier, later }: Thread): Handoff {
  const all = [...earlier.toReversed(), handoff, ...later.toReversed()];
  return { ...handoff, failures: standingChecks(project, all, handoff.branch) };
}
