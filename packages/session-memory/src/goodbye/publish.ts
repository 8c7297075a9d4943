// The git steps of `goodbye --commit` and `--push`.
import { openInstructionFile } from "@lorepin/claude-md";
import { loadInstructionsSettings, syncInstructions } from "@lorepin/claude-md/internal";
import { type Context, explain, type Project, refusal } from "@lorepin/core-store";
import { isIgnored, worktreePath } from "@lorepin/core-store/internal";
import { commitPaths, explainGitError, pushBranch, rescanStack } from "@lorepin/git-tracker/internal";

async function committablePath(
  { location: { root }, git }: Project,
  name: string,
): Promise<string | undefined> {
  // If it is a link, the change is in the file that it leads to.
  const path = worktreePath(root, (await openInstructionFile(root, name, git)).real);
  return path === undefined || (await isIgnored(git, path)) ? undefined : path;
}

async function commitInstructions(context: Context, project: Project): Promise<string> {
  const settings = await loadInstructionsSettings(project);
  await rescanStack(context, project);
  const { file, copies } = await syncInstructions(project, settings);
  const found = await Promise.all(
    [file, ...copies.map((it) => it.file)].map((it) => committablePath(project, it)),
  );
  if (found[0] === undefined)
    throw refusal(
      `${file} was not committed, since git ignores it or it lies outside the repository.`,
      "Leave out --commit.",
    );
  const paths = found.filter((path) => path !== undefined);
  const pathspecs = paths.map((path) => `:(top,literal)${path}`);
  const done = await commitPaths(project, `Update ${paths.join(" and ")}`, pathspecs);
  return done ?? `${file} has no changes to commit.`;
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
