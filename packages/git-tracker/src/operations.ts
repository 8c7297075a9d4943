export {
  gitCheckout as checkout,
  gitCommit as commit,
  gitMerge as merge,
  gitPull as pull,
  gitPush as push,
  gitStash as stash,
} from "./actions/operations.ts";
export { gitSummary as summary } from "./actions/summary.ts";
export { gitVersion as version } from "./actions/version.ts";
