import type { TranscriptEntry } from "@lorepin/clients";
import type { EntryOf } from "@lorepin/clients/internal";
import { plainReply } from "./condense.ts";
import { addAction } from "./deeds.ts";
import type { AgentReport, Handoff } from "./handoff.ts";
import { addRequest, withReport } from "./lists.ts";
import { needsContext } from "./requests.ts";

/** A hand-off in the making. Plain data, so that a new branch can start from a copy. */
export interface Draft {
  handoff: Handoff;
  /** The turn under way. */
  turn: AgentReport;
  /** The edits are stashed away, so a check now says nothing about them. */
  isStashed?: boolean;
}

const newTurn = (): AgentReport => ({ text: "", worked: false, midWork: false });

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

function endTurn(draft: Draft, at: number): void {
  const { handoff, turn } = draft;
  if (turn.text) handoff.reports = withReport(handoff.reports, turn);
  Object.assign(draft, { turn: newTurn(), isStashed: false });
  handoff.turnAt = at;
}

function addPrompt(draft: Draft, { text, via, question, at }: EntryOf<"prompt">): void {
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

/** Takes the next entry into the draft. Of a subagent only the deeds count: its talk is with the agent. */
export function addEntry(draft: Draft, entry: TranscriptEntry): void {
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
