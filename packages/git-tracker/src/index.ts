export { type BranchState, listBranches } from "./branches.ts";
export { findSourceTodos } from "./comments/find.ts";
export type { SourceScan, SourceTodo } from "./comments/source-todos.ts";
export { gitTracker } from "./feature.ts";
export { type Commit, listCommits } from "./history.ts";
export { scanStack } from "./stack/scan.ts";
export { trackGit } from "./track.ts";
export { type FileChange, type WorkingState, workingState } from "./working-state.ts";
