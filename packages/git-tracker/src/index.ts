export { type Commit, listCommits, pathsChangedSince, tipAt } from "./history.ts";
export { type BranchOrigin, branchOrigin } from "./origins.ts";
export { gitSchema } from "./schema.ts";
export { trackedTip, trackGit } from "./track.ts";
export { type FileChange, type WorkingState, workingState } from "./working-state.ts";
