import type { Project } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { describeCommit, headOf, logAction, requireNoConflict } from "./run.ts";

export async function merge(
  project: Project,
  { branch, ff, squash }: { branch: string; ff: boolean; squash: boolean },
): Promise<string> {
  const { git } = project;
  const state = async (): Promise<string> =>
    `${await headOf(project)} ${await git(["diff", "--cached", "--raw"])}`;
  const [before, name] = [await state(), oneLine(branch)];
  const options = [...(ff ? [] : ["--no-ff"]), ...(squash ? ["--squash"] : [])];
  // If a tag has the same name as the branch, git would merge the tag.
  const refs = [`refs/heads/${branch}`, `refs/tags/${branch}`];
  const isAmbiguous = (await git(["show-ref", "--", ...refs], { accept: [1] })).trim().includes("\n");
  await git(["merge", "--quiet", "--no-edit", ...options, "--", isAmbiguous ? `heads/${branch}` : branch]);
  await requireNoConflict(project, "merge");
  if ((await state()) === before) return `There is nothing to merge from ${name}.`;
  if (squash)
    return `${await logAction(project, "merge", `Squashed ${name} into the index`)} Commit it to finish.`;
  return `Merged ${name}; now at ${describeCommit(await headOf(project))}.`;
}
