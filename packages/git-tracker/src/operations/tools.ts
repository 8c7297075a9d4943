import { call, composeTool, toolField } from "@lorepin/core-store";
import * as z from "zod";
import { gitCheckout, gitCommit, gitMerge, gitPull, gitPush, gitStash } from "./actions.ts";
import { gitVersion, LEVELS } from "./version.ts";

const flag = (description: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().optional().describe(description);

const ACTIONS = {
  commit: gitCommit,
  push: gitPush,
  pull: gitPull,
  checkout: gitCheckout,
  merge: gitMerge,
  stash: gitStash,
  version: gitVersion,
};

export const gitTool = composeTool({
  name: "git",
  description: "Run a git action that the user asked for. Each field names the actions that it is for.",
  isDestructive: true,
  isOpenWorld: true,
  effect: "write",
  input: z.object({
    action: z
      .enum(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[])
      .describe("version tags HEAD with the next vX.Y.Z"),
    message: toolField.text("commit, stash"),
    files: toolField.texts.describe("commit: these alone; without files or all, what is staged"),
    all: flag("commit: every change to a tracked file"),
    branch: toolField.text("checkout, merge"),
    create: flag("checkout: make the branch"),
    ff: flag("merge: false always makes a merge commit"),
    squash: flag("merge"),
    remote: toolField.text("push, pull, version: a remote's name"),
    force: flag("push: with a lease"),
    rebase: flag("pull"),
    stash: z.enum(["push", "pop", "drop"]).optional().describe("stash: push if not given"),
    untracked: flag("stash: untracked files too"),
    level: z.enum(LEVELS).optional().describe("version: told from the commits if not given"),
    dryRun: flag("version"),
    push: flag("version: push the tag"),
  }),
  route: ({ action, ...values }) => [call(ACTIONS[action], values)],
});
