export { commitPaths } from "./actions/commit.ts";
export { countUnpushed, push } from "./actions/remote.ts";
export { explained } from "./actions/run.ts";
export { type BranchState, listBranches } from "./branches.ts";
export { type Comparison, compareCheckout, type Earlier, forgetComparisons, MAX_COMMITS } from "./compare.ts";
export { refsFingerprint } from "./fingerprint.ts";
export { branchTimeline, type Commit, listCommits, tipAt, withoutPaused } from "./history.ts";
export { type BranchOrigin, branchOrigin, reusedAt } from "./origins.ts";
export { gitSchema } from "./schema.ts";
export { trackedTip, trackGit, untrackedTimes } from "./track.ts";
export {
  countChanges,
  type FileChange,
  operationInProgress,
  type WorkingState,
  workingState,
} from "./working-state.ts";
