import { LorepinError, type Project, refusal } from "@lorepin/core-store";
import { currentBranch, listWorktrees, oneLine } from "@lorepin/core-store/internal";
import { headOf, logAction } from "./run.ts";

/** Lists the stashes, the latest first, each as its hash and its description. */
export const listStashes = async ({ git }: Project): Promise<string[]> =>
  (await git(["stash", "list", "--format=%h %gs"])).split("\n").filter(Boolean).map(oneLine);

/** Only a stash's hash is logged, since its description repeats the subject of a commit that may be from a pause. */
const hashOf = (stash = ""): string => stash.split(" ")[0] ?? "";

export async function stashChanges(
  project: Project,
  { message, untracked }: { message?: string; untracked: boolean },
): Promise<string> {
  if (!(await headOf(project)))
    throw refusal("Git cannot stash before the first commit.", "Make a commit first.");
  const before = await listStashes(project);
  const options = [
    ...(untracked ? ["--include-untracked"] : []),
    ...(message ? [`--message=${message}`] : []),
  ];
  await project.git(["stash", "push", "--quiet", ...options]);
  const after = await listStashes(project);
  if (after.length === before.length) return "There is nothing to stash.";
  return logAction(project, "stash", `Stashed ${hashOf(after[0])}${message ? `: ${oneLine(message)}` : ""}`);
}

/** All worktrees share one list of stashes, and the latest may be another agent's. */
async function refuseIfOthers({ location, git }: Project, stash: string): Promise<void> {
  const branch = stash.match(/^\w+ (?:WIP on|On) ([^:]+):/)?.[1];
  for (const other of listWorktrees(location).filter(({ root }) => root !== location.root)) {
    if ((await currentBranch(other, git)) !== branch) continue;
    throw refusal(
      `The latest stash was made on ${branch}, which is checked out in ${other.root}.`,
      "Take it there, or name a stash to git itself.",
    );
  }
}

/** Pops or drops the latest stash. With the logged hash, `git stash apply` can still recover a dropped one. */
export async function popOrDropStash(project: Project, action: "pop" | "drop"): Promise<string> {
  const [latest] = await listStashes(project);
  if (!latest)
    throw new LorepinError("NOT_FOUND", "There is no stash.", { hint: "Stash some changes first." });
  await refuseIfOthers(project, latest);
  await project.git(["stash", action]);
  const verb = action === "pop" ? "Restored" : "Dropped";
  return logAction(project, "stash", `${verb} the stash ${hashOf(latest)}`);
}
