import { defineFeature, lazy } from "@lorepin/core-store";
import { projectState } from "@lorepin/project-state";
import { gitSchema } from "./schema.ts";

const actions = lazy(() => import("./operations/actions.ts"));
const summary = lazy(() => import("./operations/summary.ts"));

/** Git's activity as events, git commands, and scans of the stack and of source TODOs. */
export const gitTracker = defineFeature({
  name: "git-tracker",
  needs: [projectState],
  schemas: [gitSchema],
  operations: {
    "todo scan": lazy(() => import("./operations/todo-scan.ts"))("todoScan"),
    "git summary": summary("gitSummary"),
    "git commit": actions("gitCommit"),
    "git push": actions("gitPush"),
    "git pull": actions("gitPull"),
    "git checkout": actions("gitCheckout"),
    "git merge": actions("gitMerge"),
    "git stash": actions("gitStash"),
    "git version": lazy(() => import("./operations/version.ts"))("gitVersion"),
  },
  groups: { git: "Commit, push, pull, checkout, merge, stash and tag" },
  tools: { git: [lazy(() => import("./operations/tools.ts"))("gitTool"), summary("gitSummary")] },
  catchUp: { git: lazy(() => import("./track.ts"))("catchUpWithGit") },
  tables: lazy(() => import("./tables.ts"))("tables"),
  erase: lazy(() => import("./erase.ts"))("eraser"),
});
