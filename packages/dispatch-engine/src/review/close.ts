import type { Project } from "@lorepin/core-store";
import type { Queue } from "../queue/queue.ts";
import type { TaskRun } from "../queue/task.ts";
import type { Changes } from "../run/report.ts";

/** A branch that the user has moved or checked out is theirs, and stays. Gives whether it is gone. */
export async function deleteBranch({ git }: Project, { branch, commit }: Changes): Promise<boolean> {
  const ref = `refs/heads/${branch}`;
  const found = (await git(["for-each-ref", "--format=%(objectname) %(worktreepath)", ref])).trim();
  if (found === commit) await git(["update-ref", "-d", ref, commit]);
  return found === commit || found === "";
}

/** Ends the review of one run. Gives its branch if that stays. */
export async function closeReview(
  project: Project,
  queue: Queue,
  { id, changes }: TaskRun,
  review: "applied" | "discarded",
): Promise<string[]> {
  queue.setReview(id, review);
  return changes?.branch && !(await deleteBranch(project, changes)) ? [changes.branch] : [];
}
