import { defineOperation, LorepinError, usageError } from "@lorepin/core-store";
import { oneLine, trustNotice } from "@lorepin/core-store/internal";
import * as z from "zod";
import { commit } from "../actions/commit.ts";
import { merge } from "../actions/merge.ts";
import { pull, pushBranch } from "../actions/remote.ts";
import { type GitResult, pathspecs, runTracked } from "../actions/run.ts";
import { listStashes, popOrDropStash, stashChanges } from "../actions/stash.ts";

const noNul = (max: number): z.ZodString =>
  z
    .string()
    .min(1)
    .max(max)
    .refine((text) => !text.includes("\0"), "it cannot hold a NUL character");
const flag = (description: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(false).describe(description);
const remote = noNul(255).optional().describe("A remote's name; the branch's own if none is given");
const render = ({ message }: GitResult): string => message;

/** Like `runTracked`, for an action that may bring in another config file, which the user has yet to trust. */
const runWithTrustWarning: typeof runTracked = async (context, action) => {
  const result = await runTracked(context, action);
  const notice = await trustNotice(context.project());
  if (notice) context.warn(notice);
  return result;
};

export const gitCommit = defineOperation({
  name: "git commit",
  summary: "Commit the files that you name, or else what is staged",
  effect: "write",
  input: z.object({
    message: noNul(100_000).describe("The commit's message"),
    files: z.array(noNul(4096)).max(1000).default([]).describe("Only these files or folders, new ones too"),
    all: flag("Every change to a tracked file"),
  }),
  positional: ["files"],
  letters: { message: "m", all: "a" },
  run(context, { message, files, all }) {
    if (all && files.length > 0) throw usageError("git commit", "Name files or commit all, not both.");
    return runTracked(context, (project) =>
      commit(project, message, { specs: pathspecs(project, context.cwd, files), all }),
    );
  },
  render,
});

export const gitPush = defineOperation({
  name: "git push",
  summary: "Push the current branch, and set its upstream if it has none",
  effect: "write",
  input: z.object({
    remote,
    force: flag("Replace the remote branch, unless it has commits that you never had"),
  }),
  positional: ["remote"],
  letters: { force: "f" },
  run: (context, input) => runTracked(context, (project) => pushBranch(project, input)),
  render,
});

export const gitPull = defineOperation({
  name: "git pull",
  summary: "Pull into the current branch",
  effect: "write",
  input: z.object({ remote, rebase: flag("Rebase instead of merging") }),
  positional: ["remote"],
  run: (context, input) => runWithTrustWarning(context, (project) => pull(project, input)),
  render,
});

export const gitCheckout = defineOperation({
  name: "git checkout",
  summary: "Switch to a branch; it never discards changes",
  effect: "write",
  input: z.object({ branch: noNul(255).describe("The branch"), create: flag("Make the branch first") }),
  positional: ["branch"],
  letters: { create: "b" },
  run: (context, { branch, create }) =>
    runWithTrustWarning(context, async (project) => {
      const known = ["for-each-ref", "--count=1", "--", `refs/heads/${branch}`, `refs/remotes/*/${branch}`];
      if (!create && !/^(?:-|@\{-\d+\})$/.test(branch) && !(await project.git(known)))
        throw new LorepinError("NOT_FOUND", `There is no branch ${oneLine(branch)}.`, {
          hint: "Check the name, or have it created.",
        });
      if (!create && branch === (await project.branch()))
        context.nothingToDo?.(`You are on ${branch} already.`);
      await project.git(["switch", "--quiet", ...(create ? [`--create=${branch}`] : ["--", branch])]);
      return `On ${create ? "the new branch" : "branch"} ${await project.branch()}.`;
    }),
  render,
});

export const gitMerge = defineOperation({
  name: "git merge",
  summary: "Merge a branch into the current one",
  effect: "write",
  input: z.object({
    branch: noNul(255).describe("The branch to merge"),
    ff: z.boolean().default(true).describe("Make a merge commit even if none is needed"),
    squash: flag("Only stage its changes, for one commit of your own"),
  }),
  positional: ["branch"],
  run: (context, input) => runWithTrustWarning(context, (project) => merge(project, input)),
  render,
});

export const gitStash = defineOperation({
  name: "git stash",
  summary: "Stash your changes, or pop, drop or list stashes",
  effect: "write",
  onlyReads: ({ stash }) => stash === "list",
  input: z.object({
    stash: z
      .enum(["push", "pop", "drop", "list"])
      .default("push")
      .describe("What to do; pop and drop take the latest stash"),
    message: noNul(1000).optional().describe("What is being stashed"),
    untracked: flag("Stash untracked files too"),
  }),
  positional: ["stash"],
  letters: { message: "m", untracked: "u" },
  async run(context, { stash, message, untracked }) {
    if (stash === "list")
      return (await listStashes(context.project())).map((line) => ({
        sha: line.split(" ")[0],
        description: line.replace(/^\w+ /, ""),
      }));
    return runTracked(context, (project) =>
      stash === "push" ? stashChanges(project, { message, untracked }) : popOrDropStash(project, stash),
    );
  },
  render: (done) =>
    Array.isArray(done)
      ? done.map(({ sha, description }) => `${sha} ${description}`).join("\n") || "There is no stash."
      : done.message,
});
