import type { TranscriptEntry } from "@lorepin/clients";
import {
  type CheckCommand,
  checkOf,
  type EntryOf,
  failedChecks,
  gitWords,
  isAbsoluteShellPath,
  parseShellSteps,
} from "@lorepin/clients/internal";
import { plainReply } from "./condense.ts";
import { withoutPassed, withRun, withUnclearRun } from "./failures.ts";
import type { AgentReport, Handoff } from "./handoff.ts";
import { addCommit, addFile, addRequest, withReport } from "./lists.ts";
import { needsContext } from "./requests.ts";

/** A hand-off that is being built. It is plain data, so that a new branch can start from a copy. */
export interface HandoffDraft {
  handoff: Handoff;
  /** The turn under way. */
  turn: AgentReport;
  /** The edits are stashed away, so a check now says nothing about them. */
  isStashed?: boolean;
}

const newTurn = (): AgentReport => ({ text: "", worked: false, midWork: false });

export function newDraft(
  identity: Pick<Handoff, "sessionId" | "client" | "branch">,
  at: number,
): HandoffDraft {
  const times = { startedAt: at, endedAt: at, turnAt: at, actedAt: at };
  const done = { requests: [], reports: [], files: [], commits: [], pullRequests: [] };
  const status = { failures: [], passes: [], openTasks: [], unfinished: [] };
  const omitted = { requests: 0, files: 0, commits: 0 };
  return { handoff: { ...identity, ...times, ...done, ...status, omitted }, turn: newTurn() };
}

function endTurn(draft: HandoffDraft, at: number): void {
  const { handoff, turn } = draft;
  if (turn.text) handoff.reports = withReport(handoff.reports, turn);
  Object.assign(draft, { turn: newTurn(), isStashed: false });
  handoff.turnAt = at;
}

function addPrompt(draft: HandoffDraft, { text, via, question, at }: EntryOf<"prompt">): void {
  const { turn } = draft;
  const about =
    question ?? (needsContext(text) && turn.text && !turn.midWork ? plainReply(turn.text) : undefined);
  // An answer or a rejection comes in the middle of a turn.
  if (via !== "answer" && via !== "rejection") endTurn(draft, at);
  // A request that was stopped and sent again with more to it is one request.
  const previous = draft.handoff.requests.at(-1);
  if (via === "interruption" && previous && text.startsWith(previous.text)) previous.text = text;
  else addRequest(draft.handoff, { text, via, about });
}

function setTasks(handoff: Handoff, { tasks }: EntryOf<"tasks">): void {
  handoff.openTasks = tasks.filter((task) => task.status !== "completed");
  handoff.hasTaskList = true;
}

/** Adds the next entry to the draft. Only a subagent's actions count, since its messages are not for the user. */
export function addEntry(draft: HandoffDraft, entry: TranscriptEntry): void {
  const { handoff } = draft;
  handoff.endedAt = entry.at;
  if (entry.kind === "edit" || entry.kind === "command" || entry.kind === "commit") addAction(draft, entry);
  else if (entry.kind === "pull-request")
    handoff.pullRequests = [...new Set([...handoff.pullRequests, entry.url])].slice(-3);
  else if (entry.bySubagent) return;
  else if (entry.kind === "prompt") addPrompt(draft, entry);
  else if (entry.kind === "reply") Object.assign(draft.turn, { text: entry.text, midWork: false });
  else if (entry.kind === "notice") endTurn(draft, entry.at);
  else if (entry.kind === "plan")
    Object.assign(handoff, { plan: entry.text, isPlanBegun: false, workedAt: entry.at });
  else if (entry.kind === "tasks") setTasks(handoff, entry);
}

export function finishDraft(draft: HandoffDraft): Handoff {
  endTurn(draft, draft.handoff.turnAt);
  const { handoff } = draft;
  const reports = handoff.reports.map((report) => ({ ...report, text: plainReply(report.text) }));
  return { ...handoff, reports, plan: handoff.plan && plainReply(handoff.plan) };
}

function checksIn(draft: HandoffDraft, { command, dir }: EntryOf<"command">): CheckCommand[] {
  return parseShellSteps(command, dir).flatMap((step) => {
    const [verb, action = "push"] = gitWords(step) ?? [];
    if (verb === "stash" && !/^(?:list|show|drop)$/.test(action) && !step.words.includes("--"))
      draft.isStashed = !/^(?:pop|apply)$/.test(action);
    const check = checkOf(step);
    return check && (!draft.isStashed || check.kind === "git") ? [check] : [];
  });
}

function addCommand(draft: HandoffDraft, entry: EntryOf<"command">): void {
  const { handoff } = draft;
  const { command, outcome, exitCode, excerpt = "", at } = entry;
  const checks = checksIn(draft, entry);
  if (outcome === "unknown") handoff.failures = withUnclearRun(handoff.failures, { command, at, checks });
  if (outcome === "unknown" || checks.length === 0) return;
  const failed = outcome === "failed" ? failedChecks(checks, excerpt) : [];
  // What ran before the step that failed has passed.
  const passed = failed[0] ? checks.slice(0, checks.indexOf(failed[0])) : checks;
  if (passed.length > 0) {
    handoff.failures = withoutPassed(handoff.failures, { command, at, checks: passed });
    handoff.passes = withRun(handoff.passes, { command, at, checks: passed });
  }
  if (failed.length > 0)
    handoff.failures = withRun(handoff.failures, { command, at, checks: failed, exitCode, excerpt });
}

function addChange(draft: HandoffDraft, entry: EntryOf<"edit" | "commit">): void {
  const { handoff, turn } = draft;
  if (entry.kind === "edit") {
    // `rm` of a file that the conversation never wrote is mostly tidying, such as of a build's output.
    if (entry.deleted && entry.byShell && !handoff.files.some(({ path }) => path === entry.path)) return;
    addFile(handoff, { ...entry, isLoose: entry.created || entry.byShell });
  } else {
    if (entry.amends) handoff.commits.pop();
    const { subject, sha, dir } = entry;
    addCommit(handoff, { subject, sha, repository: isAbsoluteShellPath(dir) ? dir : undefined });
  }
  const request = handoff.requests.at(-1);
  if (request) request.worked = true;
  Object.assign(handoff, { workedAt: entry.at, worktree: entry.elsewhere?.worktree });
  turn.worked = true;
  draft.isStashed = false;
}

function addAction(draft: HandoffDraft, entry: EntryOf<"edit" | "command" | "commit">): void {
  draft.handoff.actedAt = entry.at;
  draft.turn.midWork ||= !entry.bySubagent;
  if (entry.kind === "command") addCommand(draft, entry);
  else addChange(draft, entry);
}
