import {
  type Context,
  defineOperation,
  explain,
  type Project,
  refusal,
  worktreePath,
} from "@lorepin/core-store";
import { isIgnored } from "@lorepin/core-store/files";
import { branchField, none, pageFooter, paging } from "@lorepin/core-store/operations/fields";
import { commitPaths, explained, push, trackGit } from "@lorepin/git-tracker";
import { RecordStore } from "@lorepin/session-memory";
import * as z from "zod";
import { catchUpWithProgress } from "../brief/operations.ts";
import { takeSnapshot } from "../exchange/daily.ts";
import { instructionSettings, syncInstructions, targetOf } from "../instructions/keep.ts";
import { noteWhereabouts } from "../register.ts";
import { rescan } from "../setup/scan.ts";
import { writeRecord } from "./record.ts";
import { recordLine, renderRecord } from "./render.ts";

async function commitInstructions(context: Context, project: Project): Promise<string> {
  const settings = await instructionSettings(project);
  await rescan(context, project);
  await syncInstructions(project, settings);
  // If it is a link, the change is in the file that it leads to.
  const { name, real } = await targetOf(project, settings);
  const path = worktreePath(project.location.root, real);
  if (path === undefined || (await isIgnored(project.git, path))) {
    throw refusal(
      `${name} was not committed, since git ignores it or it lies outside the repository.`,
      "Leave out --commit.",
    );
  }
  const done = await commitPaths(project, `Update ${path}`, [`:(top,literal)${path}`]);
  return done ?? `${name} has no changes to commit.`;
}

/** A fault ends the git steps, and must not cost the user their record. */
async function publish(
  context: Context,
  project: Project,
  steps: { commit: boolean; push: boolean },
): Promise<{ done: string[]; failure: string | null }> {
  const done: string[] = [];
  try {
    if (steps.commit) done.push(await commitInstructions(context, project));
    if (steps.push) done.push(await push(project));
    return { done, failure: null };
  } catch (error) {
    return { done, failure: explain(await explained(project, error)) };
  }
}

export const goodbye = defineOperation({
  name: "goodbye",
  summary: "Close a stretch of work: write a session record and suggest todos",
  effect: "write",
  input: z.object({
    message: z
      .string()
      .trim()
      .max(4000)
      .optional()
      .describe('Shown first in the next brief; "" takes the last one down'),
    next: z
      .array(z.string().trim().min(1).max(500))
      .max(30)
      .optional()
      .describe("A next step, to suggest as a todo"),
    commit: z.boolean().default(false).describe("Sync the instruction file and commit it, and nothing else"),
    push: z.boolean().default(false).describe("Push the current branch"),
  }),
  positional: ["message..."],
  async run(context, { message, next = [], ...steps }) {
    const project = context.project();
    await catchUpWithProgress(context, project);
    const git = await publish(context, project, steps);
    if (git.failure) context.warn(git.failure, { isFailure: true });
    await trackGit(project);
    noteWhereabouts(project);
    const record = await writeRecord(context, project, { message, next });
    await takeSnapshot(project, "daily").catch((error) =>
      context.warn(`No snapshot was taken. ${explain(error)}`),
    );
    return { ...record, git };
  },
  render: ({ git, ...record }, _input, style) =>
    [renderRecord(record, style), git.done.join("\n")].filter(Boolean).join("\n\n"),
});

export const sessions = defineOperation({
  name: "sessions",
  summary: "List the session records that goodbye wrote, or show one",
  effect: "read",
  input: z.object({
    id: z.string().trim().min(1).optional().describe('A record\'s id, the start of it, or "last"'),
    branch: branchField().optional().describe("Only this branch; . is the current one"),
    ...paging("records", 20),
  }),
  positional: ["id"],
  letters: { branch: "b" },
  async run(context, { id, branch, ...page }) {
    const project = context.project();
    const records = new RecordStore(project.store);
    return id
      ? records.find(id)
      : records.list({ ...page, branch: branch === "." ? ((await project.branch()) ?? "") : branch });
  },
  render(found, page, style) {
    if (!Array.isArray(found)) return renderRecord(found, style);
    const lines = [
      ...found.map((record) => recordLine(record, style)),
      ...pageFooter("records", found.length, page),
    ];
    return lines.join("\n") || none("session records", page.branch ?? page.skip, "goodbye");
  },
});
