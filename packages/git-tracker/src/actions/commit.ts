import { type Project, redact, refusal } from "@lorepin/core-store";
import { nameBranch, oneLine } from "@lorepin/core-store/internal";
import { operationInProgress } from "../working-state.ts";
import { headOf, short } from "./run.ts";

const namesOf = async ({ git }: Project, args: string[]): Promise<string[]> =>
  (await git(args)).split("\0").filter(Boolean);

async function commitStaged(project: Project, message: string, options: string[]): Promise<string> {
  await project.git(["commit", "--quiet", "--file=-", ...options], { input: message });
  return `Committed ${short(await headOf(project))} on ${nameBranch(await project.branch())}: ${oneLine(redact(message.split("\n")[0] ?? ""))}`;
}

/** Commits these paths alone; whatever else is staged stays staged. `undefined` if they have no changes. */
export async function commitPaths(
  project: Project,
  message: string,
  specs: string[],
): Promise<string | undefined> {
  const { git } = project;
  const fresh = await namesOf(project, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...specs]);
  const input = fresh.map((path) => `:(top,literal)${path}\0`).join("");
  const fromInput = ["--pathspec-from-file=-", "--pathspec-file-nul"];
  if ((await git(["status", "--porcelain", "--untracked-files=normal", "--", ...specs])) === "")
    return undefined;
  if (input) await git(["add", "--intent-to-add", ...fromInput], { input });
  try {
    return await commitStaged(project, message, ["--only", "--", ...specs]);
  } catch (error) {
    // A hook that says no leaves the index as the user had it.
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
  const nothing = (hint: string): never => {
    throw refusal("There is nothing to commit.", hint);
  };
  if (specs.length > 0)
    return (
      (await commitPaths(project, message, specs)) ??
      nothing("Check that those files exist, have changed and are not ignored.")
    );
  if (all && (await project.git(["ls-files", "--unmerged"])) !== "") {
    throw refusal(
      "Some files are in conflict, and committing all would take their markers along.",
      "Stage each with `git add` once it is resolved, then commit what is staged.",
    );
  }
  const staged = await namesOf(project, ["diff", "--cached", "--name-only", "-z"]);
  const changed = all ? await namesOf(project, ["diff", "--name-only", "-z"]) : [];
  if (staged.length + changed.length === 0 && !operationInProgress(project.location))
    nothing(
      all
        ? "Name the files if they are new."
        : "Stage some changes, name the files, or commit all tracked ones.",
    );
  return commitStaged(project, message, all ? ["--all"] : []);
}
