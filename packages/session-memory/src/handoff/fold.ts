import { type Check, checkOf } from "../commands/checks.ts";
import { blamed } from "../commands/outcome.ts";
import { gitWords, isAbsolute, stepsOf } from "../commands/shell.ts";
import type { Entry } from "../transcripts/entry.ts";
import { plainReply } from "./condense.ts";
import { settle, withRun, withUnclearRun } from "./failures.ts";
import type { EditedFile, Handoff, Report, Request } from "./handoff.ts";
import { goalOf, isCorrection, needsContext } from "./requests.ts";

const MAX_REQUESTS = 40;
const RECENT_REQUESTS = 10;
const MAX_WORK_REPORTS = 4;
const MAX_FILES = 100;
const MAX_COMMITS = 30;
const MAX_MARKS = 6;

type Of<Kind> = Extract<Entry, { kind: Kind }>;

/** A hand-off in the making. Plain data, so that a new branch can start from a copy. */
export interface Draft {
  handoff: Handoff;
  /** The turn under way. */
  turn: Report;
  /** The edits are stashed away, so a check now says nothing about them. */
  isStashed?: boolean;
}

const newTurn = (): Report => ({ text: "", worked: false, midWork: false });

export function newDraft(identity: Pick<Handoff, "sessionId" | "client" | "branch">, at: number): Draft {
  const lists = {
    requests: [],
    reports: [],
    files: [],
    commits: [],
    pullRequests: [],
    failures: [],
    passes: [],
  };
  const times = { startedAt: at, endedAt: at, turnAt: at, actedAt: at };
  const omitted = { requests: 0, files: 0, commits: 0 };
  return {
    handoff: { ...identity, ...times, ...lists, openTasks: [], unfinished: [], omitted },
    turn: newTurn(),
  };
}

/** Keeps the last report, and the last few that came with work. */
export const withReport = (reports: Report[], report: Report): Report[] => [
  ...reports.filter(({ worked, midWork }) => worked && !midWork).slice(-MAX_WORK_REPORTS),
  report,
];

function endTurn(draft: Draft, at: number): void {
  const { handoff, turn } = draft;
  if (turn.text) handoff.reports = withReport(handoff.reports, turn);
  Object.assign(draft, { turn: newTurn(), isStashed: false });
  handoff.turnAt = at;
}

/** When the list is full, the oldest request goes that is neither the goal, a correction nor recent. */
export function addRequest(handoff: Handoff, request: Request): void {
  handoff.requests.push(request);
  if (handoff.requests.length <= MAX_REQUESTS) return;
  const goal = goalOf(handoff);
  const older = handoff.requests.slice(0, -RECENT_REQUESTS).filter((it) => it !== goal);
  const dropped = older.find((it) => !isCorrection(it)) ?? older[0];
  handoff.requests = handoff.requests.filter((it) => it !== dropped);
  handoff.omitted.requests++;
}

function addPrompt(draft: Draft, { text, via, question, at }: Of<"prompt">): void {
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

export function addFile(handoff: Handoff, { path, at, deleted, marks, isLoose }: EditedFile): void {
  const earlier = handoff.files.find((file) => file.path === path);
  const kept = deleted ? [] : [...(earlier?.marks ?? []), ...marks].slice(-MAX_MARKS);
  const file = { path, at, deleted, marks: kept, isLoose: earlier ? earlier.isLoose : isLoose };
  // What a shell made and removed again is not worth a word.
  handoff.files = [
    ...handoff.files.filter((it) => it !== earlier),
    ...(deleted && earlier?.isLoose && earlier.marks.length === 0 ? [] : [file]),
  ];
  handoff.omitted.files += handoff.files.splice(0, handoff.files.length - MAX_FILES).length;
}

export function addCommit(handoff: Handoff, commit: Handoff["commits"][number]): void {
  if (commit.sha && handoff.commits.some(({ sha }) => sha === commit.sha)) return;
  handoff.isPlanBegun = true;
  handoff.files = handoff.files.map((file) => (file.deleted ? file : { ...file, isLoose: undefined }));
  handoff.commits.push(commit);
  handoff.omitted.commits += handoff.commits.splice(0, handoff.commits.length - MAX_COMMITS).length;
}

function checksIn(draft: Draft, { command, dir }: Of<"command">): Check[] {
  return stepsOf(command, dir).flatMap((step) => {
    const [verb, action = "push"] = gitWords(step) ?? [];
    if (verb === "stash" && !/^(?:list|show|drop)$/.test(action) && !step.words.includes("--"))
      draft.isStashed = !/^(?:pop|apply)$/.test(action);
    const check = checkOf(step);
    return check && (!draft.isStashed || check.kind === "git") ? [check] : [];
  });
}

function addCommand(draft: Draft, entry: Of<"command">): void {
  const { handoff } = draft;
  const { command, outcome, exitCode, excerpt = "", at } = entry;
  const checks = checksIn(draft, entry);
  if (outcome === "unknown") handoff.failures = withUnclearRun(handoff.failures, { command, at, checks });
  if (outcome === "unknown" || checks.length === 0) return;
  const failed = outcome === "failed" ? blamed(checks, excerpt) : [];
  // What ran before the step that failed has passed.
  const passed = failed[0] ? checks.slice(0, checks.indexOf(failed[0])) : checks;
  if (passed.length > 0) {
    handoff.failures = settle(handoff.failures, { command, at, checks: passed });
    handoff.passes = withRun(handoff.passes, { command, at, checks: passed });
  }
  if (failed.length > 0)
    handoff.failures = withRun(handoff.failures, { command, at, checks: failed, exitCode, excerpt });
}

function setTasks(handoff: Handoff, { tasks }: Of<"tasks">): void {
  handoff.openTasks = tasks.filter((task) => task.status !== "completed");
  handoff.hasTaskList = true;
}

function addChange(draft: Draft, entry: Of<"edit" | "commit">): void {
  const { handoff, turn } = draft;
  if (entry.kind === "edit") {
    // `rm` of a file that the conversation never wrote is mostly tidying, such as of a build's output.
    if (entry.deleted && entry.byShell && !handoff.files.some(({ path }) => path === entry.path)) return;
    addFile(handoff, { ...entry, isLoose: entry.created || entry.byShell });
  } else {
    if (entry.amends) handoff.commits.pop();
    const { subject, sha, dir } = entry;
    addCommit(handoff, { subject, sha, repository: isAbsolute(dir) ? dir : undefined });
  }
  const request = handoff.requests.at(-1);
  if (request) request.worked = true;
  Object.assign(handoff, { workedAt: entry.at, worktree: entry.elsewhere?.worktree });
  turn.worked = true;
  draft.isStashed = false;
}

function addAction(draft: Draft, entry: Of<"edit" | "command" | "commit">): void {
  draft.handoff.actedAt = entry.at;
  draft.turn.midWork ||= !entry.bySubagent;
  if (entry.kind === "command") addCommand(draft, entry);
  else addChange(draft, entry);
}

/** Takes the next entry into the draft. Of a subagent only the deeds count: its talk is with the agent. */
export function addEntry(draft: Draft, entry: Entry): void {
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

export function finishDraft(draft: Draft): Handoff {
  endTurn(draft, draft.handoff.turnAt);
  const { handoff } = draft;
  const reports = handoff.reports.map((report) => ({ ...report, text: plainReply(report.text) }));
  return { ...handoff, reports, plan: handoff.plan && plainReply(handoff.plan) };
}
