import type { TranscriptEntry } from "@lorepin/clients";
import { type EntryOf, isAbsoluteShellPath } from "@lorepin/clients/internal";
import { clipMiddle } from "@lorepin/core-store/internal";
import { addCommand, type CheckState } from "./commands.ts";
import { afterCommit, afterEdit } from "./failures.ts";
import type { AgentReport, Handoff, UserRequest } from "./handoff.ts";
import { addCommit, addFile, addRequest, withReport } from "./lists.ts";
import { contextOf, isChore } from "./requests.ts";

/** Outside the project, a file in a hidden or temporary folder is the agent's own, such as its plan or its memory. */
const AGENTS_OWN = /^(?:\/(?:private\/)?(?:tmp|var\/folders)\/(?:claude|[^/]+$))|\/\.[^/]+\//;
/** Hooks read hand-offs, so one holds less of a reply than the entries do. */
const REPORT_CHARACTERS = 8000;
/** How a reply ends when the agent is about to go on. */
const ANNOUNCES_MORE =
  /(?::|(?:^|[.!\n] ?|\bthen )(?:now,? |ok,? |next,? )?(?:let me(?! know)|let's|i['’](?:ll|m going to))\b[^\n?]{0,300})$/i;

/** A hand-off that is being built. It is plain data, so that a new branch can start from a copy. */
export interface HandoffDraft extends CheckState {
  handoff: Handoff;
  /** The turn under way. */
  turn: AgentReport;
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

/** The request that began the turn. An answer or a rejection comes in the middle of one. */
const currentRequest = ({ requests }: Handoff): UserRequest | undefined =>
  requests.findLast(({ via }) => via !== "answer" && via !== "rejection");

function endTurn(draft: HandoffDraft, at: number): void {
  const { handoff, turn } = draft;
  const request = currentRequest(handoff);
  const worked = turn.worked && !(request && isChore(request));
  const midWork = turn.midWork || ANNOUNCES_MORE.test(turn.text.slice(-400));
  if (turn.text)
    Object.assign(handoff, {
      reports: withReport(handoff.reports, { ...turn, worked, midWork }),
      isUnanswered: false,
    });
  Object.assign(draft, { turn: newTurn(), isStashed: false });
  handoff.turnAt = at;
}

function addPrompt(draft: HandoffDraft, { text, via, question, at }: EntryOf<"prompt">): void {
  const { turn } = draft;
  const about = question ?? (turn.midWork ? undefined : contextOf(text, turn.text));
  if (via !== "answer" && via !== "rejection") endTurn(draft, at);
  else turn.isOutdated = true;
  draft.handoff.isUnanswered = true;
  // A request that was stopped and sent again, in more or other words, is one request.
  const previous = draft.handoff.requests.at(-1);
  if (via === "interruption" && previous && text.startsWith(previous.text.slice(0, 40))) previous.text = text;
  else addRequest(draft.handoff, { text, via, about });
}

function setPlan(handoff: Handoff, { text, at }: EntryOf<"plan">): void {
  Object.assign(handoff, { plan: text, isPlanBegun: false, workedAt: at });
  Object.assign(currentRequest(handoff) ?? {}, { worked: true });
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
  else if (entry.kind === "reply")
    Object.assign(draft.turn, {
      text: clipMiddle(entry.text, REPORT_CHARACTERS),
      midWork: false,
      isOutdated: undefined,
    });
  else if (entry.kind === "notice") endTurn(draft, entry.at);
  else if (entry.kind === "plan") setPlan(handoff, entry);
  else if (entry.kind === "tasks") setTasks(handoff, entry);
}

export function finishDraft(draft: HandoffDraft): Handoff {
  endTurn(draft, draft.handoff.turnAt);
  return draft.handoff;
}

function noteWork(draft: HandoffDraft, { at, elsewhere }: TranscriptEntry): void {
  Object.assign(draft.handoff, { workedAt: at, worktree: elsewhere?.worktree });
  draft.isStashed = false;
}

function addEdit(draft: HandoffDraft, entry: EntryOf<"edit">): void {
  const { handoff, turn } = draft;
  const isOutside = isAbsoluteShellPath(entry.path);
  const earlier = handoff.files.find(({ path }) => path === entry.path);
  // `rm` of a file that the conversation never wrote is mostly tidying, such as of a build's output.
  if ((isOutside && AGENTS_OWN.test(entry.path)) || (entry.deleted && entry.byShell && !earlier)) return;
  const mayBeRewritten = entry.byShell && entry.marks.length === 0;
  addFile(handoff, { ...entry, isLoose: entry.created || entry.byShell, mayBeRewritten });
  handoff.failures = afterEdit(handoff.failures, entry);
  const isRework = earlier && earlier.at < handoff.turnAt && earlier.at > (handoff.committedAt ?? 0);
  Object.assign(currentRequest(handoff) ?? {}, { worked: true }, isRework && { reworked: true });
  turn.worked = true;
  noteWork(draft, entry);
}

function addOwnCommit(draft: HandoffDraft, entry: EntryOf<"commit">): void {
  const { subject, sha, dir, amends, at } = entry;
  const { handoff } = draft;
  // A commit with no edit before it holds what the last turn did by means that a transcript does not show.
  const isOfUnseenWork = handoff.files.every((file) => file.at <= (handoff.committedAt ?? 0));
  if (isOfUnseenWork && !draft.turn.worked) Object.assign(handoff.reports.at(-1) ?? {}, { worked: true });
  if (amends) handoff.commits.pop();
  const repository = isAbsoluteShellPath(dir) ? dir : undefined;
  addCommit(handoff, { subject, sha, repository });
  Object.assign(currentRequest(handoff) ?? {}, { committed: true });
  Object.assign(draft.turn, { worked: true, isOutdated: true });
  noteWork(draft, entry);
  if (repository) return;
  handoff.failures = afterCommit(handoff.failures, at);
  handoff.committedAt = at;
}

function addAction(draft: HandoffDraft, entry: EntryOf<"edit" | "command" | "commit">): void {
  draft.handoff.actedAt = entry.at;
  draft.turn.midWork ||= !entry.bySubagent;
  if (entry.kind === "command") addCommand(draft.handoff, draft, entry);
  else if (entry.kind === "commit") addOwnCommit(draft, entry);
  else addEdit(draft, entry);
}
