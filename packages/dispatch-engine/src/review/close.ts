import type { Project } from "@lorepin/core-store";
import { resolveRevision } from "../isolation/plumbing.ts";
import type { Queue } from "../queue/queue.ts";
import type { RunChanges } from "../queue/report.ts";
import type { TaskRun } from "../queue/task.ts";

/** Deletes a run's branch, unless the user has moved it or checked it out. Returns whether it is gone. */
export async function deleteBranch({ git }: Project, { branch, commit }: RunChanges): Promise<boolean> {
  const ref = `refs/heads/${branch}`;
  const found = (await git(["for-each-ref", "--format=%(objectname) %(worktreepath)", ref])).trim();
  if (found === commit) await git(["update-ref", "-d", ref, commit]);
  return found === commit || found === "";
}

/** Ends the review of one run. Returns the run's branch if that was not deleted. */
export async function closeReview(
  project: Project,
  queue: Queue,
  { id, changes }: TaskRun,
  review: "applied" | "discarded",
): Promise<string[]> {
  queue.setReview(id, review);
  return changes?.branch && !(await deleteBranch(project, changes)) ? [changes.branch] : [];
}

/** Takes back the end of a review. A branch that the user has kept stays where it is. */
export async function reopenReview(
  { git }: Project,
  queue: Queue,
  run: string,
  { branch, commit }: RunChanges,
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  if (branch && !(await resolveRevision(git, ref))) await git(["update-ref", ref, commit, ""]);
  queue.setReview(run, "open");
}
