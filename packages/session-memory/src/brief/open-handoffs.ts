// Finds every hand-off that has something open. One that is found finished is marked, and is not looked at again.
import type { Project, Store } from "@lorepin/core-store";
import { listWorktrees } from "@lorepin/core-store/internal";
import { operationInProgress, refsFingerprint } from "@lorepin/git-tracker/internal";
import { type Handoff, isWork, lastWorkTime } from "../handoff/handoff.ts";
import { continuesEarlierWork } from "../handoff/requests.ts";
import { cachedAnswer, type Watched } from "../sessions/answer-cache.ts";
import type { WorkTimes } from "../sessions/drops.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { workKey, worktreeOf } from "./edits.ts";
import { readBranches } from "./open-branches.ts";
import { findOpenEdits } from "./open-edits.ts";
import { hasOpenParts, type JudgedWork, OpenPartFinder, type OpenParts } from "./open-parts.ts";
import { editsSameFiles, isCopy, isSameWork } from "./same-work.ts";

/** The latest hand-offs are never marked as finished, since a commit is often taken back soon after it was made. */
const ALWAYS_CHECKED = 10;
/** This changes with the fields of `OpenHandoff`, so that an answer without them is not read back. */
const ANSWER_VERSION = 3;

export interface OpenHandoff extends OpenParts, WorkTimes, Pick<JudgedWork, "renamed"> {
  /** The branch that the hand-off is stored under, and the one that has its work today. */
  storedBranch: string | null;
  branch: string | null;
  /** Its edits were committed on `branch`, and not on the one where they were made. */
  isParked?: boolean;
  worktree: string;
  /** Hand-offs of the same work have the same number. */
  chain: number;
}

export const isOf = ({ sessionId, branch }: Handoff, open: OpenHandoff): boolean =>
  open.sessionId === sessionId && open.storedBranch === branch;

/** A script that only asks a model something is no work of the user's. */
const isUsersOwn = ({ handoff }: StoredHandoff): boolean =>
  isWork(handoff) || handoff.requests.some(({ via }) => via !== "script");

function isInChain(earlier: JudgedWork, later: JudgedWork): boolean {
  const [a, b] = [earlier.handoff, later.handoff];
  if (a.sessionId === b.sessionId || isCopy(a, b)) return true;
  const areUncommitted = [earlier, later].every(({ parts }) => parts.uncommitted.length > 0);
  // Uncommitted edits to the same files cannot be told apart, whatever they were for.
  if (areUncommitted && worktreeOf(earlier) === worktreeOf(later))
    return editsSameFiles(a, b) || isSameWork(a, b);
  return earlier.branch === later.branch && isSameWork(a, b);
}

/** Gives each hand-off the number of the latest one before it whose work it goes on with, or else a new one. */
function chainNumbers(store: Store, open: JudgedWork[]): number[] {
  const chains: number[] = [];
  for (const [index, work] of open.entries()) {
    const { branch, startedAt } = work.handoff;
    const query = { branch: branch ?? "", isWork: true, startedBefore: startedAt, limit: 1 };
    const [continued] = continuesEarlierWork(work.handoff) ? new HandoffStore(store).list(query) : [];
    const before = open
      .slice(0, index)
      .findLastIndex((it) => (continued && workKey(it) === workKey(continued)) || isInChain(it, work));
    chains.push(chains[before] ?? index);
  }
  return chains;
}

async function judgeHandoffs(project: Project, branch: string | null): Promise<Watched<OpenHandoff[]>> {
  const { store, location } = project;
  const handoffs = new HandoffStore(store);
  const candidates = handoffs.unfinished();
  const [edits, branches] = await Promise.all([
    findOpenEdits(project, candidates),
    readBranches(project, branch),
  ]);
  const judged = await new OpenPartFinder(project, branches, edits.answer).judge(candidates);
  const { open = [], finished = [] } = Object.groupBy(judged, (it) =>
    hasOpenParts(it.parts) && isUsersOwn(it) ? "open" : "finished",
  );

  // A rebase puts edits aside for a while, and a branch that is missing may be checked out again from a remote.
  const isMidOperation = listWorktrees(location).some(operationInProgress);
  const latest = new Set(judged.slice(-ALWAYS_CHECKED));
  const mayReturn = (it: JudgedWork): boolean =>
    (latest.has(it) && !it.isSettled) ||
    (it.handoff.openTasks.length > 0 && branches.fateOf(it).state === "deleted");
  if (!isMidOperation && !store.isReadOnly)
    handoffs.markFinished(finished.filter((it) => !mayReturn(it)).map((it) => it.handoff));

  open.sort((a, b) => lastWorkTime(a.handoff) - lastWorkTime(b.handoff));
  const chains = chainNumbers(store, open);
  const answer = open.map((work, index): OpenHandoff => {
    const { sessionId, startedAt, workedAt, endedAt, branch: storedBranch } = work.handoff;
    const place = {
      storedBranch,
      branch: work.branch,
      isParked: work.isParked,
      renamed: work.renamed,
      worktree: worktreeOf(work),
    };
    return {
      sessionId,
      startedAt,
      workedAt,
      endedAt,
      ...place,
      ...work.parts,
      chain: chains[index] ?? index,
    };
  });
  return { answer, stamps: edits.stamps };
}

/** Returns the open hand-offs, oldest first, dropped ones too. With nothing new it reads no hand-off and starts no git. */
export async function openHandoffs(project: Project): Promise<OpenHandoff[]> {
  const { store, location } = project;
  const branch = await project.branch();
  const read = store.get<{ revisions: number }>(
    "SELECT total(revision) AS revisions, total(stale) AS stale FROM sessions",
  );
  if (!read?.revisions) return [];
  // Git's events lag behind its refs if tracking was paused or failed.
  const tracked = store.get("SELECT max(at) FROM events WHERE type = 'commit'");
  const question = JSON.stringify([
    ANSWER_VERSION,
    read,
    tracked,
    branch,
    refsFingerprint(location.commonDir),
  ]);
  const name = `work for ${location.worktree}`;
  return (await cachedAnswer(store, { name, question }, () => judgeHandoffs(project, branch))).answer;
}
