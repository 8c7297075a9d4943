// What has become of the branch that a conversation worked on.
import type { Project } from "@lorepin/core-store";
import {
  type BranchTip,
  branchOrigin,
  branchTips,
  refsFingerprint,
  reusedAt,
} from "@lorepin/git-tracker/internal";
import { lastWorkTime } from "../handoff/handoff.ts";
import { cachedAnswer } from "../sessions/answer-cache.ts";
import type { StoredHandoff } from "../sessions/handoffs.ts";
import { SECOND_MS } from "./edits.ts";

export interface BranchFate {
  /** Its name today. */
  name: string | null;
  state: "live" | "merged" | "deleted";
  tip?: BranchTip;
  /** It has commits that came after the conversation's work. */
  hasMoved: boolean;
}

export interface Branches {
  /** The branch that is checked out here. */
  current: string | null;
  tips: BranchTip[];
  /** What its refs alone tell of a hand-off's branch. A squash does not show in them. */
  fateOf(work: StoredHandoff): BranchFate;
}

function hasMoved({ sha, at }: BranchTip, { handoff, checkout }: StoredHandoff): boolean {
  if (sha === checkout?.head || handoff.commits.some((it) => it.sha && sha.startsWith(it.sha))) return false;
  return Boolean(checkout) || at > lastWorkTime(handoff);
}

export async function readBranches(
  { store, location, git }: Project,
  current: string | null,
): Promise<Branches> {
  const question = refsFingerprint(location.commonDir);
  const { answer: tips } = await cachedAnswer(store, { name: "branches", question }, async () => ({
    answer: await branchTips(git),
    stamps: [],
  }));
  const origins = tips.map((tip) => ({ tip, origin: branchOrigin(store, tip.name) }));
  const fateOf = (work: StoredHandoff): BranchFate => {
    const { branch, startedAt, endedAt } = work.handoff;
    const renamed = origins.find(
      ({ origin }) => origin?.renamed && origin.parent === branch && origin.at + SECOND_MS > endedAt,
    );
    const isReused = (reusedAt(store, branch) ?? 0) > endedAt;
    const tip = renamed?.tip ?? (isReused ? undefined : tips.find(({ name }) => name === branch));
    // A detached HEAD has no ref, and neither has a branch before its first commit.
    if (!tip)
      return {
        name: branch,
        state: branch === current && !isReused ? "live" : "deleted",
        hasMoved: branch === null,
      };
    // A branch with no commit since the conversation began is a part of its trunk, although nothing was merged.
    const hasCommits =
      !tip.isTrunk &&
      tip.at + SECOND_MS > startedAt &&
      (work.handoff.commits.length > 0 || hasMoved(tip, work));
    const state = hasCommits && tip.isMerged ? "merged" : "live";
    return { name: tip.name, state, tip, hasMoved: hasMoved(tip, work) };
  };
  return { current, tips, fateOf };
}
