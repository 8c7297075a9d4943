// Which conversations a brief is about.
import type { Project } from "@lorepin/core-store";
import { branchOrigin } from "@lorepin/git-tracker";
import {
  continueHandoff,
  type Handoff,
  type HandoffQuery,
  HandoffStore,
  isWork,
  momentOf,
  picksUp,
  projectFiles,
  type StoredHandoff,
} from "@lorepin/session-memory";

const LOOK_BACK = 5;
const MAX_ANCESTORS = 8;
const RELATED_WITHIN_MS = 14 * 86_400_000;

export interface Thread {
  /** The last real work, joined with the conversations that it only picked up. */
  main: StoredHandoff;
  /** The branch that it was done on has been renamed to the current one. */
  renamed: boolean;
  /** Work before it that still bears on it, newest first. */
  earlier: Handoff[];
  /** Conversations after it that were no work, newest first. */
  later: Handoff[];
}

type Place = Pick<HandoffQuery, "where" | "startedBefore" | "after"> & { renamed: boolean };

/** The branch, then the ones it was cut from as they were at the cut, then work done here on no branch. */
function placesOf({ store, location }: Project, branch: string | null): Place[] {
  const { worktree } = location;
  if (branch === null) return [{ where: { worktree }, renamed: false }];
  const places: Place[] = [];
  let next: (Place & { where: { branch: string } }) | undefined = { where: { branch }, renamed: true };
  while (next && places.length < MAX_ANCESTORS) {
    const place: Place & { where: { branch: string } } = next;
    const origin = branchOrigin(store, place.where.branch);
    places.push({ ...place, after: origin?.reused ? origin.at : undefined });
    // Git knows the moment of a cut to the second.
    const startedBefore = Math.min((origin?.at ?? 0) + 1000, place.startedBefore ?? Number.MAX_SAFE_INTEGER);
    next = origin?.parent
      ? { where: { branch: origin.parent }, startedBefore, renamed: place.renamed && origin.renamed }
      : undefined;
  }
  return [...places, { where: { worktree, branch: null }, renamed: false }];
}

/** Joins "continue" to the work that it continued. `older` is newest first, and loses what was joined. */
function withContinued(main: StoredHandoff, older: StoredHandoff[]): StoredHandoff {
  let { handoff } = main;
  while (picksUp(handoff) && older[0])
    handoff = continueHandoff((older.shift() as StoredHandoff).handoff, handoff);
  return { ...main, handoff };
}

function bearsOn(main: Handoff, other: Handoff): boolean {
  if (other.branch !== main.branch || main.startedAt - other.endedAt > RELATED_WITHIN_MS) return false;
  const paths = new Set(projectFiles(main).map(({ path }) => path));
  return (
    other.failures.length + other.openTasks.length > 0 ||
    projectFiles(other).some(({ path }) => paths.has(path))
  );
}

/** Newest first within each place, and each conversation once. */
function workIn(handoffs: HandoffStore, places: Place[]): (StoredHandoff & { renamed: boolean })[] {
  const found = new Map<string, StoredHandoff & { renamed: boolean }>();
  for (const place of places) {
    if (found.size >= LOOK_BACK) break;
    for (const stored of handoffs.list({ ...place, isWork: true, limit: LOOK_BACK - found.size })) {
      const { sessionId } = stored.handoff;
      if (!found.has(sessionId)) found.set(sessionId, { ...stored, renamed: place.renamed });
    }
  }
  return [...found.values()];
}

/** The last real work on a branch. `preferred` names a conversation to put first, if it was work. */
export function branchThread(
  project: Project,
  branch: string | null,
  preferred?: string,
): Thread | undefined {
  const handoffs = new HandoffStore(project.store);
  const places = placesOf(project, branch);
  const work = workIn(handoffs, places);
  const first =
    work.find(({ handoff }) => handoff.sessionId === preferred && handoff.branch === branch) ?? work[0];
  const here = places[0] as Place;
  const after = first ? momentOf(first.handoff) : here.after;
  const talk = handoffs
    .list({ ...here, after, isWork: false, limit: 3 })
    .filter((it) => it.handoff.requests.length > 0);
  if (!first)
    return talk[0] && { main: withContinued(talk[0], talk.slice(1)), renamed: false, earlier: [], later: [] };

  const older = work.filter(
    ({ handoff }) => momentOf(handoff) <= momentOf(first.handoff) && handoff !== first.handoff,
  );
  const main = withContinued(first, older);
  const earlier = older.map(({ handoff }) => handoff).filter((other) => bearsOn(main.handoff, other));
  return {
    main,
    renamed: first.renamed,
    earlier: earlier.slice(0, 2),
    later: talk.map(({ handoff }) => handoff),
  };
}

/** One conversation's own state, and of other conversations only the work that it said to continue. */
export function ownThread(project: Project, branch: string | null, sessionId: string): Thread | undefined {
  const handoffs = new HandoffStore(project.store);
  const all = handoffs.ofSession(sessionId);
  const own = all.find(({ handoff }) => handoff.branch === branch && isWork(handoff)) ?? all[0];
  if (!own) return undefined;
  const work = picksUp(own.handoff) ? workIn(handoffs, placesOf(project, branch)) : [];
  const older = work.filter(({ handoff }) => momentOf(handoff) < own.handoff.startedAt);
  return { main: withContinued(own, older), renamed: false, earlier: [], later: [] };
}
