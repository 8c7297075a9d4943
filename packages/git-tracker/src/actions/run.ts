// What the git commands share. Names from the user always follow `--` or `--end-of-options`, or are joined to
// their option, so that one starting with a dash stays a name.
import { basename, dirname, join, resolve } from "node:path";
import { type Context, isLorepinError, LorepinError, type Project, refusal } from "@lorepin/core-store";
import { headCommit, oneLine, realPath, shortSha, worktreePath } from "@lorepin/core-store/internal";
import { trackGit } from "../track.ts";
import { operationInProgress, workingState } from "../working-state.ts";

export interface GitResult {
  /** One line on what was done. */
  message: string;
  branch: string | null;
  /** The commit that is checked out afterwards. */
  head: string | null;
}

export const describeCommit = (sha: string | null): string => (sha ? shortSha(sha) : "no commit");

export const headOf = ({ location, git }: Project): Promise<string | null> => headCommit(location, git);

/** Turns paths into literal pathspecs. A symbolic link stands for itself, and not for its target. */
export function pathspecs({ location }: Project, cwd: string, paths: string[]): string[] {
  return paths.map((given) => {
    const full = resolve(realPath(cwd), given);
    const path = worktreePath(location.root, join(realPath(dirname(full)), basename(full)));
    if (path !== undefined) return `:(top,literal)${path}`;
    throw refusal(`${oneLine(given)} is not in this worktree.`, "Check the path.");
  });
}

/** Adds a next step to an error of git's, which names the conflicting files if there are any. */
export async function explainGitError(project: Project, error: unknown): Promise<unknown> {
  if (!isLorepinError(error, "GIT_FAILED")) return error;
  const conflicts = (await workingState(project.git)).changes.filter(({ kind }) => kind === "conflicted");
  const paths = conflicts.slice(0, 20).map(({ path }) => path);
  const hint =
    paths.length > 0
      ? `Resolve the conflicts in ${oneLine(paths.join(", "))}, or abort with git.`
      : "Fix what git names and try again.";
  return new LorepinError("GIT_FAILED", error.message, { hint, cause: error });
}

/** Runs an action, and tracks git before and after it. So it is logged once, as if it had been typed into git. */
export async function runTracked(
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

/** Logs an action that no branch's reflog shows, and returns the message as a sentence. */
export async function logAction(project: Project, type: string, message: string): Promise<string> {
  return `${project.events.append({ type, message, branch: await project.branch(), source: "git" }).message}.`;
}

/** Throws if a merge or pull is unfinished. Git exits with 0 even if its autostash conflicts with the result. */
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
