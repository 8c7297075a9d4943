import { checkCovers, overlaps } from "@lorepin/clients/internal";
import type { CheckFailure, CheckRun, Handoff } from "./handoff.ts";

const MAX_RUNS = 12;

const repeats = (run: CheckRun, earlier: CheckRun): boolean =>
  earlier.checks.every((check) => run.checks.some((it) => checkCovers(it, check)));

/** The failures that are left once `pass` has passed. */
export function withoutPassed(failures: CheckFailure[], pass: CheckRun): CheckFailure[] {
  return failures.flatMap((failure) => {
    if (failure.at > pass.at) return [failure];
    const checks = failure.checks.filter((check) => !pass.checks.some((it) => checkCovers(it, check)));
    const isTouched = failure.checks.some((check) => pass.checks.some((it) => overlaps(it, check)));
    return checks.length === 0 ? [] : [{ ...failure, checks, ...(isTouched && { partlyPassed: true }) }];
  });
}

export const withUnclearRun = (failures: CheckFailure[], run: CheckRun): CheckFailure[] =>
  failures.map((failure) => (repeats(run, failure) ? { ...failure, isUnclear: true } : failure));

/** Adds a run, in place of the earlier ones that it repeats. */
export function withRun<Run extends CheckRun>(runs: Run[], run: Run): Run[] {
  return [...runs.filter((earlier) => !repeats(run, earlier)), run].slice(-MAX_RUNS);
}

/** Returns the failures that are left after a series of conversations, given oldest first. */
export function remainingFailures(handoffs: Handoff[]): CheckFailure[] {
  return handoffs.reduce<CheckFailure[]>(
    (standing, { passes, failures }) => failures.reduce(withRun, passes.reduce(withoutPassed, standing)),
    [],
  );
}
