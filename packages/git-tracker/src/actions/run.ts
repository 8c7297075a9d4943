// What the git commands share. Names from the user always follow `--` or `--end-of-options`, or are joined to
// their option, so that one starting with a dash stays a name.
import { basename, dirname, join, resolve } from "node:path";
import { type Context, isLorepinError, LorepinError, type Project, refusal } from "@lorepin/core-store";
import { oneLine, realPath, shortSha, worktreePath } from "@lorepin/core-store/internal";
import { trackGit } from "../track.ts";
import { operationInProgress, workingState } from "../working-state.ts";

export interface GitResult {
  /** One line on what was done. */
  message: string;
  branch: string | null;
  /** The commit that is checked out afterwards. */
  head: string | null;
}

export const short = (sha: string | null): string => (sha ? shortSha(sha) : "no commit");

export async function headOf({ git }: Project): Promise<string | null> {
  return (await git(["rev-parse", "--quiet", "--verify", "HEAD"], { accept: [1] })).trim() || null;
}

/** Paths as git's pathspecs, taken to the letter. A link is named, not followed. */
export function pathspecs({ location }: Project, cwd: string, paths: string[]): string[] {
  return paths.map((given) => {
    const full = resolve(realPath(cwd), given);
    const path = worktreePath(location.root, join(realPath(dirname(full)), basename(full)));
    if (path !== undefined) return `:(top,literal)${path}`;
    throw refusal(`${oneLine(given)} is not in this worktree.`, "Check the path.");
  });
}

/** Git's own words say why it failed; a conflict also has a next step. */
export async function explainGitError(project: Project, error: unknown): Promise<unknown> {
  if (!isLorepinError(error, "GIT_FAILED")) return error;
  const conflicts = (await workingState(project.git)).changes.filter(({ kind }) => kind === "conflicted");
  const hint =
    conflicts.length > 0
      ? `Resolve the conflicts in ${oneLine(
          conflicts
            .slice(0, 20)
            .map(({ path }) => path)
            .join(", "),
        )}, or abort with git.`
      : "Mend what git names and try again.";
  return new LorepinError("GIT_FAILED", error.message, { hint, cause: error });
}

/**
 * Runs an action between two looks at the reflog, which is what logs it: so it is one event, exactly as if it had
 * been typed into git.
 */
export async function tracked(
  context: Context,
  action: (project: Project) => Promise<string>,
): Promise<GitResult> {
  const project = context.project();
  await trackGit(project);
  const message = await action(project).catch(async (error) => {
    throw await explainGitError(project, error);
  });
  await trackGit(project);
  return { message, branch: await project.branch(), head: await headOf(project) };
}

/** For the actions that no branch's reflog shows. */
export async function logged(project: Project, type: string, message: string): Promise<string> {
  return `${project.events.append({ type, message, branch: await project.branch(), source: "git" }).message}.`;
}

/** Git exits with 0 when the user's own changes, which it had stashed by itself, no longer fit. */
export async function requireNoConflict({ git, location }: Project, command: string): Promise<void> {
  if (await git(["ls-files", "--unmerged"])) {
    const problem = `git ${command} went through, but your uncommitted changes conflict with it.`;
    throw new LorepinError("GIT_FAILED", problem, { hint: "They are also in the stash." });
  }
  if (operationInProgress(location) === "merge")
    throw refusal(
      `git ${command} stopped before its commit, as your git config asks.`,
      "Commit to finish it.",
    );
}
