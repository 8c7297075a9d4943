// Finds the work that led to a checkout: on its branch, on that branch's ancestors, and on branches merged into them.
import type { Project } from "@lorepin/core-store";
import { branchOrigin } from "@lorepin/git-tracker/internal";
import { lastWorkTime } from "../handoff/handoff.ts";
import { latestEditsIn } from "../sessions/checkout-state.ts";
import { type HandoffQuery, HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";

const LOOK_BACK = 5;
const MAX_ANCESTORS = 8;

/** How the work reached this checkout. "cut" means that the branch was created from the one with the work. */
export type WorkDescent = "own" | "renamed" | "cut" | "merged";
export type BranchWork = StoredHandoff & { descent: WorkDescent };
export type WorkScope = Pick<HandoffQuery, "branch" | "worktree" | "startedBefore" | "after"> & {
  descent: WorkDescent;
};

/** Returns where to look for work: the branch, then its ancestors up to the time of branching, then a detached HEAD. */
export function workScopes(
  { store, location: { worktree } }: Project,
  branch: string | null,
): [WorkScope, ...WorkScope[]] {
  if (branch === null) return [{ worktree, descent: "own" }];
  const scopes: [WorkScope, ...WorkScope[]] = [{ branch, descent: "own" }];
  for (let scope = scopes[0]; scope.branch && scopes.length < MAX_ANCESTORS; ) {
    const origin = branchOrigin(store, scope.branch);
    if (origin?.reused) scope.after = origin.at;
    if (!origin?.parent) break;
    // Git records the creation of a branch in whole seconds.
    const startedBefore = Math.min(origin.at + 1000, scope.startedBefore ?? Number.MAX_SAFE_INTEGER);
    scope = {
      branch: origin.parent,
      startedBefore,
      descent: origin.renamed && scope.descent !== "cut" ? "renamed" : "cut",
    };
    scopes.push(scope);
  }
  return [...scopes, { branch: "", worktree, descent: "own" }];
}

/** Returns work on other branches that is newer than the scope's own edits, and was merged into it afterwards. */
function mergedInto(
  project: Project,
  scope: WorkScope,
  scopes: WorkScope[],
  after: number | undefined,
): BranchWork[] {
  const [moved] = scope.branch
    ? project.events.list({ branch: scope.branch, source: "git", types: ["merge", "commit"], limit: 1 })
    : [];
  // Git's events have whole seconds. A merge in the second of the last edit is taken to follow it, and a commit is
  // not.
  const movedAt = moved ? Date.parse(moved.at) + (moved.type === "merge" ? 1000 : 0) : 0;
  if (movedAt <= (after ?? 0)) return [];
  const candidates = new HandoffStore(project.store)
    .list({ isWork: true, after, startedBefore: scope.startedBefore, limit: LOOK_BACK })
    .filter(({ handoff }) => !scopes.some(({ branch }) => branch === (handoff.branch ?? "")))
    .filter(({ handoff }) => handoff.files.every(({ at }) => at < movedAt))
    .map((stored) => ({ stored, found: latestEditsIn(project.location.root, stored.handoff) }));
  const share = (found: boolean[]): number => found.filter(Boolean).length / Math.max(1, found.length);
  // The older edits may be from before the branch was cut, and so prove nothing without the last.
  const proven = candidates.filter(({ found }) => found.at(-1) && share(found) > 0.5);
  // Once a branch is known to be merged, its other work needs less proof, since later commits rework some of it.
  const branches = proven.map(({ stored }) => stored.handoff.branch);
  return candidates
    .filter(({ stored, found }) => branches.includes(stored.handoff.branch) && share(found) >= 0.5)
    .map(({ stored }) => ({ ...stored, descent: "merged" }));
}

/** Returns the work in the scopes, newest first within each scope, and each conversation only once. */
export function findWork(project: Project, scopes: WorkScope[], limit = LOOK_BACK): BranchWork[] {
  const found = new Map<string, BranchWork>();
  for (const scope of scopes) {
    if (found.size >= limit) break;
    const stored = new HandoffStore(project.store).list({ ...scope, isWork: true, limit });
    const own = stored.map((it) => ({ ...it, descent: scope.descent }));
    // The brief of a side branch with edits of its own stays about those edits, whatever is merged into it.
    const edited = own.find(({ handoff }) => handoff.files.length > 0)?.handoff;
    const isTrunk = scope.branch !== undefined && !branchOrigin(project.store, scope.branch)?.parent;
    const merged =
      isTrunk || !edited ? mergedInto(project, scope, scopes, edited && lastWorkTime(edited)) : [];
    for (const work of [...merged, ...own].sort(
      (a, b) => lastWorkTime(b.handoff) - lastWorkTime(a.handoff),
    )) {
      if (!found.has(work.handoff.sessionId)) found.set(work.handoff.sessionId, work);
    }
  }
  return [...found.values()];
}
