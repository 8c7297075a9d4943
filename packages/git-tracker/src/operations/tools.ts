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
  description:
    "Run a git action, such as a commit or a push. Call it only for an action that the user asked for.",
  isDestructive: true,
  isOpenWorld: true,
  effect: "write",
  input: z.object({
    action: z
      .enum(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[])
      .describe("The action named version tags HEAD with the next vX.Y.Z"),
    message: toolField.text("For commit and stash: the message"),
    files: toolField.texts.describe(
      "For commit: commit only these files. By default, what is staged is committed",
    ),
    all: flag("For commit: include every change to a tracked file"),
    branch: toolField.text("For checkout and merge: the branch"),
    create: flag("For checkout: create the branch"),
    ff: flag("For merge: pass false to always make a merge commit"),
    squash: flag("For merge: only stage the changes"),
    remote: toolField.text("For push, pull and version: the remote's name"),
    force: flag("For push: overwrite the remote branch, as --force-with-lease does"),
    rebase: flag("For pull: rebase instead of merging"),
    stash: z.enum(["push", "pop", "drop"]).optional().describe("For stash: what to do (default push)"),
    untracked: flag("For stash: include untracked files"),
    level: z
      .enum(LEVELS)
      .optional()
      .describe("For version: which number to raise. By default the commits decide"),
    dryRun: flag("For version: only say what the tag would be"),
    push: flag("For version: push the tag"),
  }),
  route: ({ action, ...values }) => [call(ACTIONS[action], values)],
});
