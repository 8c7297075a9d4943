// What Lorepin's other packages use. None of it is public, and any release may change it.
export { commitPaths } from "./actions/commit.ts";
export { countUnpushed, pushBranch } from "./actions/remote.ts";
export { explainGitError } from "./actions/run.ts";
export { type BranchTip, branchTips } from "./branch-tips.ts";
export { TRUNKS } from "./branches.ts";
export {
  type ChangedLines,
  type CommitLines,
  committedLines,
  stashedLines,
  uncommittedLines,
} from "./changed-lines.ts";
export { baselineFor, saveBaseline } from "./comments/baselines.ts";
export { compareSourceTodos, isRewrapped, sourceTodoKey, sourceTodoLine } from "./comments/source-todos.ts";
export { type CheckoutComparison, compareCheckout, MAX_COMPARED_COMMITS } from "./compare.ts";
export { refsFingerprint } from "./fingerprint.ts";
export {
  branchTimeline,
  hidePausedSubjects,
  pathsChangedSince,
  type RefReader,
  readAllBranches,
  tipAt,
} from "./history.ts";
export { gitLog } from "./log.ts";
export { type BranchOrigin, branchOrigin, reusedAt } from "./origins.ts";
export { branchOf, listRefs } from "./refs.ts";
export { countSourceTodos, rescanStack } from "./rescan.ts";
export { trackedTip, untrackedTimes } from "./track.ts";
export { countChanges, isCoveredBy, operationInProgress } from "./working-state.ts";
