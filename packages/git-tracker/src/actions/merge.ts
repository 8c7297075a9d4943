import { oneLine, type Project } from "@lorepin/core-store";
import { headOf, logged, short } from "./run.ts";

export async function merge(
  project: Project,
  { branch, ff, squash }: { branch: string; ff: boolean; squash: boolean },
): Promise<string> {
  const state = async (): Promise<string> =>
    `${await headOf(project)} ${await project.git(["diff", "--cached", "--raw"])}`;
  const [before, name] = [await state(), oneLine(branch)];
  const options = [...(ff ? [] : ["--no-ff"]), ...(squash ? ["--squash"] : [])];
  await project.git(["merge", "--quiet", "--no-edit", ...options, "--", branch]);
  if ((await state()) === before) return `There is nothing to merge from ${name}.`;
  if (squash)
    return `${await logged(project, "merge", `Squashed ${name} into the index`)} Commit it to finish.`;
  return `Merged ${name}; now at ${short(await headOf(project))}.`;
}
