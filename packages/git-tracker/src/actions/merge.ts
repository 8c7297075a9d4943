import type { Project } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { headOf, logged, requireNoConflict, short } from "./run.ts";

export async function merge(
  project: Project,
  { branch, ff, squash }: { branch: string; ff: boolean; squash: boolean },
): Promise<string> {
  const state = async (): Promise<string> =>
    `${await headOf(project)} ${await project.git(["diff", "--cached", "--raw"])}`;
  const [before, name] = [await state(), oneLine(branch)];
  const options = [...(ff ? [] : ["--no-ff"]), ...(squash ? ["--squash"] : [])];
  // Git would take a tag of the same name.
  const namesakes = await project.git(["show-ref", "--", `refs/heads/${branch}`, `refs/tags/${branch}`], {
    accept: [1],
  });
  const isAmbiguous = namesakes.trim().includes("\n");
  await project.git([
    "merge",
    "--quiet",
    "--no-edit",
    ...options,
    "--",
    isAmbiguous ? `heads/${branch}` : branch,
  ]);
  await requireNoConflict(project, "merge");
  if ((await state()) === before) return `There is nothing to merge from ${name}.`;
  if (squash)
    return `${await logged(project, "merge", `Squashed ${name} into the index`)} Commit it to finish.`;
  return `Merged ${name}; now at ${short(await headOf(project))}.`;
}
