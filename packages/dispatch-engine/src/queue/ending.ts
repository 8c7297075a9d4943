import { plural } from "@lorepin/core-store/internal";
import type { RunOutcome } from "./report.ts";
import type { Task, TaskRun } from "./task.ts";

const OUTCOMES: Partial<Record<RunOutcome, string>> = {
  limit: "hit a limit",
  cut_off: "reply cut off",
  refused: "the model refused",
  model_failed: "the model call failed",
  interrupted: "interrupted",
  postponed: "could not begin",
};

/** Returns the details of a run that its task's status leaves out, such as ["check passed", "2 files to review"]. */
export function describeEnding({ outcome, check, changes, review, leftOut }: TaskRun): string[] {
  const files = changes && plural(changes.files.length, "file");
  return [
    outcome && OUTCOMES[outcome],
    check && `check ${check.passed ? "passed" : "failed"}`,
    leftOut.length > 0 && `${plural(leftOut.length, "file")} left out`,
    review && `${files} ${review === "open" ? "to review" : review}`,
  ].flatMap((it) => it || []);
}

/** Names the earlier runs that still wait for a review, such as ["run 1 to review"]. */
export function describeEarlierRuns({ run, attemptsToReview }: Task): string[] {
  const earlier = attemptsToReview.filter((attempt) => attempt !== run?.attempt);
  return earlier.length > 0 ? [`run ${earlier.join(" and ")} to review`] : [];
}
