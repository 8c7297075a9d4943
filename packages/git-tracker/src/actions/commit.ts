import { type Project, redact, refusal } from "@lorepin/core-store";
import { nameBranch, oneLine } from "@lorepin/core-store/internal";
import { operationInProgress } from "../working-state.ts";
import { describeCommit, headOf } from "./run.ts";

const NOTHING = "There is nothing to commit.";

async function commitStaged(project: Project, message: string, options: string[]): Promise<string> {
  await project.git(["commit", "--quiet", "--file=-", ...options], { input: message });
  return `Committed ${describeCommit(await headOf(project))} on ${nameBranch(await project.branch())}: ${oneLine(redact(message.split("\n")[0] ?? ""))}`;
}

/** Commits only these paths, and leaves whatever else is staged. Returns `undefined` if they have no changes. */
export async function commitPaths(
  project: Project,
  message: string,
  specs: string[],
): Promise<string | undefined> {
  const { git } = project;
  const untracked = await git(["ls-files", "-z", "--others", "--exclude-standard", "--", ...specs]);
  const input = untracked.replace(/[^\0]+/g, ":(top,literal)$&");
  const fromInput = ["--pathspec-from-file=-", "--pathspec-file-nul"];
  if ((await git(["status", "--porcelain", "--untracked-files=normal", "--", ...specs])) === "")
    return undefined;
  if (input) await git(["add", "--intent-to-add", ...fromInput], { input });
  try {
    return await commitStaged(project, message, ["--only", "--", ...specs]);
  } catch (error) {
    // If a hook rejects the commit, restore the index as the user had it.
    if (input) await git(["rm", "--cached", "--quiet", "--force", ...fromInput], { input });
    throw error;
  }
}

/** Commits the given paths, or every change to a tracked file, or else what is staged. */
export async function commit(
  project: Project,
  message: string,
  { specs, all }: { specs: string[]; all: boolean },
): Promise<string> {
  if (specs.length > 0) {
    const done = await commitPaths(project, message, specs);
    if (done) return done;
    throw refusal(NOTHING, "Check that those files exist, have changed and are not ignored.");
  }
  if (all && (await project.git(["ls-files", "--unmerged"])) !== "") {
    throw refusal(
      "Some files are in conflict, and committing all would take their markers along.",
      "Stage each with `git add` once it is resolved, then commit what is staged.",
    );
  }
  const staged = await project.git(["diff", "--cached", "--name-only"]);
  const changed = all && (await project.git(["diff", "--name-only"]));
  if (staged || changed || operationInProgress(project.location))
    return commitStaged(project, message, all ? ["--all"] : []);
  const hint = all
    ? "Name the files if they are new."
    : "Stage some changes, name the files, or commit all tracked ones.";
  throw refusal(NOTHING, hint);
}
