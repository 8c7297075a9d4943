import { plural } from "@lorepin/core-store/internal";
import type { Outcome } from "../run/report.ts";
import type { Task, TaskRun } from "./task.ts";

const OUTCOMES: Partial<Record<Outcome, string>> = {
  limit: "hit a limit",
  cut_off: "reply cut off",
  refused: "the model refused",
  model_failed: "the model call failed",
  interrupted: "interrupted",
  postponed: "could not begin",
};

/** What a task's status does not say, such as ["check passed", "2 files to review"]. */
export function describeEnding({ outcome, check, changes, review, leftOut }: TaskRun): string[] {
  const files = changes && plural(changes.files.length, "file");
  return [
    outcome && OUTCOMES[outcome],
    check && `check ${check.passed ? "passed" : "failed"}`,
    leftOut.length > 0 && `${plural(leftOut.length, "file")} left out`,
    review && `${files} ${review === "open" ? "to review" : review}`,
  ].flatMap((it) => it || []);
}

/** Such as ["run 1 to review"], for the runs before the latest. */
export function describeEarlierRuns({ run, attemptsToReview }: Task): string[] {
  const earlier = attemptsToReview.filter((attempt) => attempt !== run?.attempt);
  return earlier.length > 0 ? [`run ${earlier.join(" and ")} to review`] : [];
}
