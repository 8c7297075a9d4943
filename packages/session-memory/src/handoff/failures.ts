import { covers, overlaps } from "../commands/covers.ts";
import type { CheckRun, Failure } from "./handoff.ts";

const MAX_RUNS = 12;

const repeats = (run: CheckRun, earlier: CheckRun): boolean =>
  earlier.checks.every((check) => run.checks.some((it) => covers(it, check)));

/** The failures that are left once `pass` has passed. */
export function settle(failures: Failure[], pass: CheckRun): Failure[] {
  return failures.flatMap((failure) => {
    if (failure.at > pass.at) return [failure];
    const checks = failure.checks.filter((check) => !pass.checks.some((it) => covers(it, check)));
    const isTouched = failure.checks.some((check) => pass.checks.some((it) => overlaps(it, check)));
    return checks.length === 0 ? [] : [{ ...failure, checks, ...(isTouched && { partlyPassed: true }) }];
  });
}

export const withUnclearRun = (failures: Failure[], run: CheckRun): Failure[] =>
  failures.map((failure) => (repeats(run, failure) ? { ...failure, isUnclear: true } : failure));

/** Adds a run, in place of the earlier ones that it repeats. */
export function withRun<Run extends CheckRun>(runs: Run[], run: Run): Run[] {
  return [...runs.filter((earlier) => !repeats(run, earlier)), run].slice(-MAX_RUNS);
}
