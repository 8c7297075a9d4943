// Follows failed checks through what came after them. A failure is told only while it is known to stand.
import { type CheckCommand, checkCovers, overlaps, resolveShellPath } from "@lorepin/clients/internal";
import { type CheckFailure, type CheckRun, type EditedFile, type Handoff, projectFiles } from "./handoff.ts";

const MAX_RUNS = 12;

const repeats = (run: CheckRun, earlier: CheckRun): boolean =>
  earlier.checks.every((check) => run.checks.some((it) => checkCovers(it, check)));

const isChangedBy = ({ changedAt }: CheckFailure, at: number): boolean =>
  changedAt !== undefined && changedAt <= at;

/** Adds a run, in place of the earlier ones that it repeats. */
export function withRun<Run extends CheckRun>(runs: Run[], run: Run): Run[] {
  return [...runs.filter((earlier) => !repeats(run, earlier)), run].slice(-MAX_RUNS);
}

export const afterChange = (failures: CheckFailure[], at: number): CheckFailure[] =>
  failures.map((failure) =>
    failure.at <= at ? { ...failure, changedAt: failure.changedAt ?? at } : failure,
  );

export const isProse = (path: string): boolean => /\.(?:md|rst)$/.test(path);

/** Prose cannot fix a test or a build, and a test that has been deleted no longer fails. */
export function afterEdit(failures: CheckFailure[], { path, at, deleted }: EditedFile): CheckFailure[] {
  const isTarget = ({ dir, targets, tool }: CheckCommand): boolean =>
    tool === path || targets.some((it) => resolveShellPath(dir, it.replace(/::.*/, "")) === path);
  return failures
    .filter(({ checks }) => !(deleted && checks.some(isTarget)))
    .flatMap((failure) =>
      isProse(path) && failure.checks.every(({ kind }) => kind === "test" || kind === "build")
        ? failure
        : afterChange([failure], at),
    );
}

/** After a change, any new run of a part of a check outdates its failure, whatever the result. */
export const afterRun = (failures: CheckFailure[], run: CheckRun): CheckFailure[] =>
  failures.filter(
    (failure) =>
      !isChangedBy(failure, run.at) ||
      !failure.checks.some((check) => run.checks.some((it) => overlaps(it, check))),
  );

export const afterPass = (failures: CheckFailure[], pass: CheckRun): CheckFailure[] =>
  afterRun(failures, pass).flatMap((failure) => {
    if (failure.at > pass.at) return [failure];
    const checks = failure.checks.filter((check) => !pass.checks.some((it) => checkCovers(it, check)));
    return checks.length === 0 ? [] : [{ ...failure, checks }];
  });

/** Work that was changed and then committed has most likely been fixed. Committed as it was, it still fails. */
export const afterCommit = (failures: CheckFailure[], at: number): CheckFailure[] =>
  failures.filter((failure) => !isChangedBy(failure, at));

/** A conversation's failures, without those that other conversations' edits and runs have outdated. */
export function failuresAfter({ failures }: Handoff, others: Handoff[]): CheckFailure[] {
  const edits = others.flatMap(projectFiles).map(({ at }) => at);
  const changed = edits.toSorted((a, b) => a - b).reduce(afterChange, failures);
  const unsettled = others.flatMap(({ passes }) => passes).reduce(afterPass, changed);
  const reruns = others.flatMap((it) => [...it.failures, ...(it.unclearRuns ?? [])]);
  const isRepeated = (failure: CheckFailure): boolean =>
    others.some((it) => it.failures.some((later) => later.at > failure.at && repeats(later, failure)));
  return reruns.reduce(afterRun, unsettled).filter((failure) => !isRepeated(failure));
}

/** The failures of one conversation and of a later one that continued its work. */
export function joinedFailures(earlier: Handoff, later: Handoff): CheckFailure[] {
  const left = failuresAfter(earlier, [later]);
  return [...(later.commits.length > 0 ? afterCommit(left, later.endedAt) : left), ...later.failures];
}
