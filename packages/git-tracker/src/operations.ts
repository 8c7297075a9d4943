export { commitPaths } from "./actions/commit.ts";
export { gitCheckout, gitCommit, gitMerge, gitPull, gitPush, gitStash } from "./actions/operations.ts";
export { push } from "./actions/remote.ts";
export { explained } from "./actions/run.ts";
export { changeKind, countChanges, gitSummary } from "./actions/summary.ts";
export { gitVersion } from "./actions/version.ts";
export { todoScan } from "./comments/operation.ts";
