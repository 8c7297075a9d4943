import { defineOperation, LorepinError, oneLine, type Project, usageError } from "@lorepin/core-store";
import * as z from "zod";
import { commit } from "./commit.ts";
import { pull, push } from "./remote.ts";
import { type GitResult, headOf, logged, pathspecs, short, tracked } from "./run.ts";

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

export const gitCommit = defineOperation({
  name: "git commit",
  summary: "Commit the named files alone, or else what is staged",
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
    return tracked(context, (project) =>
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
  run: (context, input) => tracked(context, (project) => push(project, input)),
  render,
});

export const gitPull = defineOperation({
  name: "git pull",
  summary: "Pull into the current branch",
  effect: "write",
  input: z.object({ remote, rebase: flag("Rebase instead of merging") }),
  positional: ["remote"],
  run: (context, input) => tracked(context, (project) => pull(project, input)),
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
    tracked(context, async (project) => {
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
  run: (context, { branch, ff, squash }) =>
    tracked(context, async (project) => {
      const state = async (): Promise<string> =>
        `${await headOf(project)} ${await project.git(["diff", "--cached", "--raw"])}`;
      const [before, name] = [await state(), oneLine(branch)];
      const options = [...(ff ? [] : ["--no-ff"]), ...(squash ? ["--squash"] : [])];
      await project.git(["merge", "--quiet", "--no-edit", ...options, "--", branch]);
      if ((await state()) === before) return `There is nothing to merge from ${name}.`;
      if (squash)
        return `${await logged(project, "merge", `Squashed ${name} into the index`)} Commit it to finish.`;
      return `Merged ${name}; now at ${short(await headOf(project))}.`;
    }),
  render,
});

export const listStashes = async ({ git }: Project): Promise<string[]> =>
  (await git(["stash", "list", "--format=%h %gs"])).split("\n").filter(Boolean).map(oneLine);

async function stashPush(project: Project, message: string | undefined, untracked: boolean): Promise<string> {
  const before = await listStashes(project);
  await project.git([
    "stash",
    "push",
    "--quiet",
    ...(untracked ? ["--include-untracked"] : []),
    ...(message ? [`--message=${message}`] : []),
  ]);
  const after = await listStashes(project);
  return after.length > before.length
    ? logged(project, "stash", `Stashed ${after[0]}`)
    : "There is nothing to stash.";
}

/** The event names the stash's commit, from which `git stash apply` can still bring a dropped one back. */
async function stashTake(project: Project, action: "pop" | "drop"): Promise<string> {
  const [latest] = await listStashes(project);
  if (!latest)
    throw new LorepinError("NOT_FOUND", "There is no stash.", { hint: "Stash some changes first." });
  await project.git(["stash", action]);
  return logged(project, "stash", `${action === "pop" ? "Restored" : "Dropped"} the stash ${latest}`);
}

export const gitStash = defineOperation({
  name: "git stash",
  summary: "Put changes aside, or bring back, drop or list what was",
  effect: "write",
  worksPaused: ({ stash }) => stash === "list",
  input: z.object({
    stash: z.enum(["push", "pop", "drop", "list"]).default("push").describe("pop and drop take the latest"),
    message: noNul(1000).optional().describe("What is being stashed"),
    untracked: flag("Stash untracked files too"),
  }),
  positional: ["stash"],
  letters: { message: "m", untracked: "u" },
  run: (context, { stash, message, untracked }) =>
    tracked(context, async (project) => {
      if (stash === "list") return (await listStashes(project)).join("\n") || "There is no stash.";
      return stash === "push" ? stashPush(project, message, untracked) : stashTake(project, stash);
    }),
  render,
});
