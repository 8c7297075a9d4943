import { settle, withRun } from "./failures.ts";
import type { CheckFailure, Handoff } from "./handoff.ts";
import { addCommit, addFile, addRequest, withReport } from "./lists.ts";

/** The failures that stand after conversations have followed one another, oldest first. */
export function standingFailures(handoffs: Handoff[]): CheckFailure[] {
  return handoffs.reduce<CheckFailure[]>(
    (standing, { passes, failures }) => failures.reduce(withRun, passes.reduce(settle, standing)),
    [],
  );
}

/** One hand-off for a conversation and the one that picked it up. */
export function continueHandoff(earlier: Handoff, later: Handoff): Handoff {
  const { requests, files, commits, omitted } = structuredClone(earlier);
  const merged: Handoff = {
    ...later,
    requests,
    files,
    commits,
    startedAt: earlier.startedAt,
    workedAt: later.workedAt ?? earlier.workedAt,
    reports: later.reports.reduce(withReport, earlier.reports),
    plan: later.plan ?? earlier.plan,
    isPlanBegun: later.plan ? later.isPlanBegun : earlier.isPlanBegun,
    pullRequests: [...earlier.pullRequests, ...later.pullRequests].slice(-3),
    failures: standingFailures([earlier, later]),
    passes: later.passes.reduce(withRun, earlier.passes),
    // A conversation that kept a list of its own has the newer word on what is open.
    openTasks: later.hasTaskList ? later.openTasks : earlier.openTasks,
    omitted: {
      requests: omitted.requests + later.omitted.requests,
      files: omitted.files + later.omitted.files,
      commits: omitted.commits + later.omitted.commits,
    },
  };
  // The request that led a conversation to another branch stands in both its hand-offs.
  const repeated = Number(
    earlier.sessionId === later.sessionId && later.requests[0]?.text === requests.at(-1)?.text,
  );
  for (const request of later.requests.slice(repeated)) addRequest(merged, request);
  for (const file of later.files) addFile(merged, file);
  for (const commit of later.commits) addCommit(merged, commit);
  return merged;
}
