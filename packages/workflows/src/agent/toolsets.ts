import type { Operation } from "@lorepin/core-store";
import * as z from "zod";
import * as load from "../load.ts";
import { composeTool } from "./compose.ts";

const flag = (description: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean().optional().describe(description);

const gitTool = (): Operation =>
  composeTool({
    name: "git",
    description: "Run a git action that the user asked for. Each field names the actions that it is for.",
    isDestructive: true,
    isOpenWorld: true,
    effect: "write",
    input: z.object({
      action: z.enum(load.GIT_CHANGES).describe("version tags HEAD with the next vX.Y.Z"),
      message: z.string().optional().describe("commit, stash"),
      files: z
        .array(z.string())
        .optional()
        .describe("commit: these alone; without files or all, what is staged"),
      all: flag("commit: every change to a tracked file"),
      branch: z.string().optional().describe("checkout, merge"),
      create: flag("checkout: make the branch"),
      ff: flag("merge: false always makes a merge commit"),
      squash: flag("merge"),
      remote: z.string().optional().describe("push, pull, version: a remote's name"),
      force: flag("push: with a lease"),
      rebase: flag("pull"),
      stash: z.enum(["push", "pop", "drop"]).optional().describe("stash: push if not given"),
      untracked: flag("stash: untracked files too"),
      level: z
        .enum(["major", "minor", "patch"])
        .optional()
        .describe("version: told from the commits if not given"),
      dryRun: flag("version"),
      push: flag("version: push the tag"),
    }),
    route: ({ action, ...values }) => [[load.git(action), values]],
  });

const dispatching = load.from(() => import("./dispatch-tools.ts"));

/** What `--toolsets` can add. `cli` is the file that starts the command line. */
export const toolsetsFor = (cli: string): Record<string, load.Load[]> => ({
  git: [async () => gitTool(), load.git("summary")],
  dispatch: [
    dispatching("dispatch"),
    dispatching("dispatches"),
    async () => (await import("./start-tool.ts")).startTool(cli),
  ],
  protocols: [dispatching("protocol"), dispatching("protocols")],
  admin: [load.init, load.sync, load.pauses("pause"), load.pauses("resume"), load.projects],
});
