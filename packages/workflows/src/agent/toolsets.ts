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

const automationsTool = (): Operation =>
  composeTool({
    name: "automations",
    description:
      "List the project's automations with their last and next run; or their runs with output, the services' health, or what one would do.",
    effect: "read",
    input: z.object({
      show: z.enum(["list", "runs", "services", "dry-run"]).optional(),
      id: z.string().optional().describe("runs, dry-run"),
    }),
    route: ({ show = "list", id }) => [
      show === "dry-run"
        ? [load.automations("run"), { id, dryRun: true }]
        : [load.automations(show), { id: id || undefined }],
    ],
  });

const automationTool = (): Operation =>
  composeTool({
    name: "automation",
    description:
      "Run one trusted automation now, or resume one that was paused for failing, when the user asks for that.",
    isDestructive: true,
    isOpenWorld: true,
    effect: "write",
    input: z.object({ action: z.enum(["run", "resume"]), id: z.string() }),
    route: ({ action, id }) => [[load.automations(action), { id }]],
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
  automations: [async () => automationTool(), async () => automationsTool()],
  admin: [load.init, load.sync, load.pauses("pause"), load.pauses("resume"), load.projects],
});
