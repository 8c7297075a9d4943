// Chooses the conversations that a branch's hand-off is about: its main work, its last, and what is still open.
import type { Project } from "@lorepin/core-store";
import { listCommits } from "@lorepin/git-tracker";
import { openHandoffs } from "../brief/open-handoffs.ts";
import { isCopy } from "../brief/same-work.ts";
import { withHashes } from "../brief/since.ts";
import { lastWorkTime, projectFiles } from "../handoff/handoff.ts";
import { continueHandoff } from "../handoff/lists.ts";
import { continuesEarlierWork } from "../handoff/requests.ts";
import { latestEditsIn } from "../sessions/checkout-state.ts";
import { droppedTest } from "../sessions/drops.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { sharingEvents } from "../shared/own-copy.ts";
import type { BranchScope } from "./branch-scope.ts";
import { type BranchOnly, workOnBranch } from "./branch-turns.ts";

const MAX_ON_BRANCH = 100;
/** How many are looked at on a trunk, and on each branch that this one was cut from. */
const MAX_RECENT = 10;
const MAX_MERGED = 2000;

/** A conversation's work on the branch, joined with that of the conversations that only continued it. */
export interface SharedWork extends BranchOnly, Pick<StoredHandoff, "checkout"> {
  conversations: string[];
  isOpen: boolean;
  isMain?: boolean;
}

function candidates({ store }: Project, { stored, isTrunk }: BranchScope): StoredHandoff[] {
  const found = stored.flatMap((it) => {
    const limit = isTrunk || it.descent === "cut" ? MAX_RECENT : MAX_ON_BRANCH;
    return new HandoffStore(store).list({ ...it, isWork: true, limit });
  });
  return found.filter(
    ({ handoff }, index) => found.findIndex((it) => it.handoff.sessionId === handoff.sessionId) === index,
  );
}

/** Oldest first. Work from before `after` is in the file that was shared then, unless it is open and was never shared. */
async function branchWork(project: Project, scope: BranchScope, after: number): Promise<SharedWork[]> {
  const isDropped = droppedTest(project.store);
  const open = (await openHandoffs(project)).filter((it) => !isDropped(it));
  const shared = sharingEvents(project, scope.branch).flatMap(({ data }) => data.conversations?.split(" "));
  const found: SharedWork[] = [];
  for (const { handoff, checkout } of candidates(project, scope)) {
    const { sessionId } = handoff;
    const isOpen = open.some((it) => it.sessionId === sessionId && it.storedBranch === handoff.branch);
    const work = await workOnBranch(
      project,
      handoff,
      scope,
      isOpen && !shared.includes(sessionId) ? 0 : after,
    );
    if (work) found.push({ ...work, checkout, isOpen, conversations: [sessionId] });
  }
  const joined: SharedWork[] = [];
  for (const work of found.sort((a, b) => lastWorkTime(a.handoff) - lastWorkTime(b.handoff))) {
    const last = joined.at(-1);
    if (last && (continuesEarlierWork(work.handoff) || isCopy(last.handoff, work.handoff)))
      Object.assign(last, work, {
        handoff: continueHandoff(last.handoff, work.handoff),
        doneTasks: [...last.doneTasks, ...work.doneTasks],
        conversations: [...last.conversations, ...work.conversations],
        isOpen: last.isOpen || work.isOpen,
      });
    else joined.push(work);
  }
  return joined;
}

/** Work that a trunk already has, whose edits are gone, or that the user has dropped, has no size. */
function sizeOf(project: Project, { handoff }: SharedWork, merged: string[]): number {
  const { store, location } = project;
  const last = withHashes(project, handoff).at(-1)?.sha;
  if (last && merged.some((sha) => sha.startsWith(last))) return 0;
  const { commits, requests, openTasks, failures } = handoff;
  const found = latestEditsIn(location.root, handoff);
  const isGone = commits.length === 0 && found.length > 0 && !found.includes(true);
  if (isGone || droppedTest(store)(handoff)) return 0;
  return [projectFiles(handoff), commits, requests, openTasks, failures].flat().length;
}

/** Oldest first. The main work is the largest, or the first of those. A trunk has no purpose of its own, only its last work. */
export async function chooseWork(project: Project, scope: BranchScope, after: number): Promise<SharedWork[]> {
  const all = (await branchWork(project, scope, after)).slice(scope.isTrunk ? -1 : 0);
  const merged = (await listCommits(project.git, { from: scope.trunks, limit: MAX_MERGED })).map(
    ({ sha }) => sha,
  );
  const sizes = all.map((it) => sizeOf(project, it, merged));
  const largest = Math.max(0, ...sizes);
  const main = all.at(largest > 0 ? sizes.indexOf(largest) : -1);
  return all
    .filter((it) => it === main || it === all.at(-1) || it.isOpen)
    .map((it) => ({ ...it, isMain: it === main }));
}
