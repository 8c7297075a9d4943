// Adds to a hand-off's lists, and keeps their lengths bounded.
import { joinedFailures, withRun } from "./failures.ts";
import type { AgentReport, EditedFile, Handoff, UserRequest } from "./handoff.ts";
import { goalOf, isCorrection } from "./requests.ts";

const MAX_REQUESTS = 40;
const RECENT_REQUESTS = 10;
const MAX_WORK_REPORTS = 4;
const MAX_FILES = 100;
const MAX_COMMITS = 30;
const MAX_MARKS = 6;

/** Keeps the last report, and the last few that came with work. */
export const withReport = (reports: AgentReport[], report: AgentReport): AgentReport[] => [
  ...reports.filter(({ worked, midWork }) => worked && !midWork).slice(-MAX_WORK_REPORTS),
  report,
];

/** When the list is full, the oldest request goes that is neither the goal, a correction nor recent. */
export function addRequest(handoff: Handoff, request: UserRequest): void {
  handoff.requests.push(request);
  if (handoff.requests.length <= MAX_REQUESTS) return;
  const goal = goalOf(handoff);
  const older = handoff.requests.slice(0, -RECENT_REQUESTS).filter((it) => it !== goal);
  const dropped = older.find((it) => !isCorrection(it)) ?? older[0];
  handoff.requests = handoff.requests.filter((it) => it !== dropped);
  handoff.omitted.requests++;
}

export function addFile(handoff: Handoff, edit: EditedFile): void {
  const { path, at, deleted, marks, isLoose, mayBeRewritten, isReverted } = edit;
  const earlier = handoff.files.find((file) => file.path === path);
  // An earlier turn's lines may be committed, and then say nothing of whether this turn's are still there.
  const isNewTurn = marks.length > 0 && (earlier?.at ?? 0) < handoff.turnAt;
  const kept = deleted ? [] : [...(isNewTurn ? [] : (earlier?.marks ?? [])), ...marks].slice(-MAX_MARKS);
  const byShell = edit.byShell && (earlier ? earlier.byShell : true);
  const file = {
    path,
    at,
    deleted,
    marks: kept,
    mayBeRewritten,
    isReverted,
    byShell,
    isLoose: earlier ? earlier.isLoose : isLoose,
  };
  // A file that a shell made and removed again is not worth mentioning.
  const isTemporary = deleted && byShell && earlier?.isLoose;
  handoff.files = [...handoff.files.filter((it) => it !== earlier), ...(isTemporary ? [] : [file])];
  handoff.omitted.files += handoff.files.splice(0, handoff.files.length - MAX_FILES).length;
}

export function addCommit(handoff: Handoff, commit: Handoff["commits"][number]): void {
  if (commit.sha && handoff.commits.some(({ sha }) => sha === commit.sha)) return;
  // A commit is made again after a hook has refused it, and in a rebase. Later checks know a commit by its subject.
  handoff.commits = handoff.commits.filter(
    (it) => it.subject !== commit.subject || it.repository !== commit.repository,
  );
  handoff.isPlanBegun = true;
  handoff.files = handoff.files.map((file) => (file.deleted ? file : { ...file, isLoose: undefined }));
  handoff.commits.push(commit);
  handoff.omitted.commits += handoff.commits.splice(0, handoff.commits.length - MAX_COMMITS).length;
}

/** Joins the hand-offs of a conversation and of the one that continued it. */
export function continueHandoff(earlier: Handoff, later: Handoff): Handoff {
  const { requests, files, commits, omitted } = structuredClone(earlier);
  const merged: Handoff = {
    ...later,
    requests,
    files,
    commits,
    startedAt: earlier.startedAt,
    workedAt: later.workedAt ?? earlier.workedAt,
    committedAt: later.committedAt ?? earlier.committedAt,
    reports: later.reports.reduce(withReport, earlier.reports),
    plan: later.plan ?? earlier.plan,
    isPlanBegun: later.plan ? later.isPlanBegun : earlier.isPlanBegun,
    pullRequests: [...earlier.pullRequests, ...later.pullRequests].slice(-3),
    failures: joinedFailures(earlier, later),
    passes: later.passes.reduce(withRun, earlier.passes),
    unclearRuns: (later.unclearRuns ?? []).reduce(withRun, earlier.unclearRuns ?? []),
    // If the later conversation kept its own task list, that list decides what is open.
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
