import { checkOf } from "../commands/checks.ts";
import { stepsOf } from "../commands/shell.ts";
import type { Entry } from "../transcripts/entry.ts";
import { plainReply } from "./condense.ts";
import { settle, withRun } from "./failures.ts";
import type { Handoff, Report, Request } from "./handoff.ts";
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
  const times = { startedAt: at, endedAt: at, actedAt: at };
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

function endTurn(draft: Draft): void {
  const { handoff, turn } = draft;
  if (turn.text) handoff.reports = withReport(handoff.reports, turn);
  draft.turn = newTurn();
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

function addPrompt(draft: Draft, { text, via, question }: Of<"prompt">): void {
  const { turn } = draft;
  const about =
    question ?? (needsContext(text) && turn.text && !turn.midWork ? plainReply(turn.text) : undefined);
  // An answer or a rejection comes in the middle of a turn.
  if (via !== "answer" && via !== "rejection") endTurn(draft);
  // A request that was stopped and sent again with more to it is one request.
  const previous = draft.handoff.requests.at(-1);
  if (via === "interruption" && previous && text.startsWith(previous.text)) previous.text = text;
  else addRequest(draft.handoff, { text, via, about });
}

export function addFile(handoff: Handoff, { path, at, deleted, marks }: Handoff["files"][number]): void {
  const earlier = handoff.files.find((file) => file.path === path);
  const kept = deleted ? [] : [...(earlier?.marks ?? []), ...marks].slice(-MAX_MARKS);
  handoff.files = [...handoff.files.filter((file) => file !== earlier), { path, at, deleted, marks: kept }];
  handoff.omitted.files += handoff.files.splice(0, handoff.files.length - MAX_FILES).length;
}

export function addCommit(handoff: Handoff, { subject, sha, amends }: Omit<Of<"commit">, keyof Entry>): void {
  if (sha && handoff.commits.some((commit) => commit.sha === sha)) return;
  if (amends) handoff.commits.pop();
  // Once work is being committed, the plan's steps are no longer all ahead; its title still says what it was for.
  handoff.plan &&= handoff.plan.split("\n", 1)[0]?.replace(/^#+ /, "");
  handoff.commits.push({ subject, sha });
  handoff.omitted.commits += handoff.commits.splice(0, handoff.commits.length - MAX_COMMITS).length;
}

function addCommand(
  handoff: Handoff,
  { command, dir, outcome, exitCode, excerpt = "", at }: Of<"command">,
): void {
  const checks = outcome === "unknown" ? [] : stepsOf(command, dir).flatMap((step) => checkOf(step) ?? []);
  if (checks.length === 0) return;
  const run = { command, at, checks };
  if (outcome === "failed") {
    handoff.failures = withRun(handoff.failures, { ...run, exitCode, excerpt });
  } else {
    handoff.failures = settle(handoff.failures, run);
    handoff.passes = withRun(handoff.passes, run);
  }
}

function setTasks(handoff: Handoff, { tasks }: Of<"tasks">): void {
  handoff.openTasks = tasks.filter((task) => task.status !== "completed");
  handoff.hasTaskList = true;
}

function addAction(draft: Draft, entry: Of<"edit" | "command" | "commit">): void {
  const { handoff, turn } = draft;
  handoff.actedAt = entry.at;
  turn.midWork ||= !entry.bySubagent;
  turn.worked ||= entry.kind !== "command";
  if (entry.kind === "edit") addFile(handoff, entry);
  else if (entry.kind === "commit") addCommit(handoff, entry);
  else addCommand(handoff, entry);
}

/** Takes the next entry into the draft. Of a subagent only the deeds count: its talk is with the agent. */
export function addEntry(draft: Draft, entry: Entry): void {
  const { handoff } = draft;
  handoff.endedAt = entry.at;
  if (["edit", "commit", "plan", "tasks"].includes(entry.kind)) handoff.workedAt = entry.at;
  if (entry.kind === "edit" || entry.kind === "command" || entry.kind === "commit") addAction(draft, entry);
  else if (entry.kind === "pull-request")
    handoff.pullRequests = [...new Set([...handoff.pullRequests, entry.url])].slice(-3);
  else if (entry.bySubagent) return;
  else if (entry.kind === "prompt") addPrompt(draft, entry);
  else if (entry.kind === "reply") Object.assign(draft.turn, { text: entry.text, midWork: false });
  else if (entry.kind === "notice") endTurn(draft);
  else if (entry.kind === "plan") handoff.plan = entry.text;
  else if (entry.kind === "tasks") setTasks(handoff, entry);
}

export function finishDraft(draft: Draft): Handoff {
  endTurn(draft);
  const { handoff } = draft;
  const reports = handoff.reports.map((report) => ({ ...report, text: plainReply(report.text) }));
  return { ...handoff, reports, plan: handoff.plan && plainReply(handoff.plan) };
}
