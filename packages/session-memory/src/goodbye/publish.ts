// The git steps of `goodbye --commit` and `--push`.
import { instructionFileOf, loadInstructionsSettings, syncInstructions } from "@lorepin/claude-md/internal";
import { type Context, explain, type Project, refusal } from "@lorepin/core-store";
import { isIgnored, worktreePath } from "@lorepin/core-store/internal";
import { commitPaths, explainGitError, pushBranch, rescanStack } from "@lorepin/git-tracker/internal";

async function commitInstructions(context: Context, project: Project): Promise<string> {
  const settings = await loadInstructionsSettings(project);
  await rescanStack(context, project);
  await syncInstructions(project, settings);
  // If it is a link, the change is in the file that it leads to.
  const { name, real } = await instructionFileOf(project, settings);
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

/** An error stops the git steps. It is returned and not thrown, so that the record is still written. */
export async function publish(
  context: Context,
  project: Project,
  steps: { commit: boolean; push: boolean },
): Promise<{ done: string[]; failure: string | null }> {
  const done: string[] = [];
  try {
    if (steps.commit) done.push(await commitInstructions(context, project));
    if (steps.push) done.push(await pushBranch(project));
    return { done, failure: null };
  } catch (error) {
    return { done, failure: explain(await explainGitError(project, error)) };
  }
}
