import type { Fact, Task } from "./entry.ts";
import type { Json } from "./json.ts";
import { keep } from "./keep.ts";
import type { TokenUse } from "./token-use.ts";

/** A tool call whose result has not been read yet. */
export interface Call {
  id: string;
  tool: string;
  /** What it will have done, if it succeeds. */
  facts?: Fact[];
  command?: string;
  dir?: string;
  /** The branch at the time of the call. */
  branch?: string | null;
  /** Set once it is known to go on in the background: the client's name for the process. */
  process?: string;
  /** The background process that it asks after. */
  polls?: string;
  task?: { id: string; text: string; status: string };
}

/** What a reader must remember between two records. It is stored in the cursor, as JSON. */
export interface ReaderState {
  at: number;
  n: number;
  /** The folder that the conversation began in, and the one it is in now. */
  startedIn: string;
  cwd: string;
  branch: string | null;
  calls: Call[];
  tasks: (Task & { id: string })[];
  /** The user stopped the agent, so what they say next corrects it. */
  interrupted?: boolean;
  /** Claude Code: the branch that its last record named. */
  notedBranch?: string;
  /** Claude Code: the file has records of the main conversation. */
  hasMainline?: boolean;
  /** Claude Code: the current record is a subagent's. */
  bySubagent?: boolean;
  /** Codex: results come as completed items, and the calls' own outputs only repeat them. */
  hasItems?: boolean;
  /** Codex: who writes the user messages, if not the user. */
  speaker?: "review" | "parent";
  /** Codex: the model of the current turn. */
  model?: string;
  /** Codex: the conversation that this one was first forked from, or else itself. */
  family?: string;
  /** Gemini CLI: the ids of the latest messages and calls that have been read. */
  seen?: string[];
  /** Gemini CLI: the user's message in the last record, which may only be a repeat. */
  unconfirmed?: string;
}

export interface Identity {
  sessionId: string;
  /** Where the conversation was started. */
  cwd: string;
  /** It is a subagent's part of that session. */
  isSubagent: boolean;
}

/** How one client writes its transcripts. */
export interface Format {
  client: string;
  /** Whether a record is one of this client's. */
  owns(record: Json): boolean;
  identify(record: Json, file: string): Identity | undefined;
  /** A record of an unknown type gives no facts. */
  read(record: Json, state: ReaderState, file: string): Fact[];
  /** For a record with no `timestamp`. */
  timeOf?(record: Json): unknown;
  useIn(record: Json, state: ReaderState): TokenUse | undefined;
}

const MAX_OPEN_CALLS = 50;

export function openCall(state: ReaderState, call: Call): void {
  state.calls = [...state.calls.slice(1 - MAX_OPEN_CALLS), { branch: state.branch, ...call }];
}

export function closeCall(state: ReaderState, id: unknown): Call | undefined {
  const call = state.calls.find((it) => it.id === id);
  state.calls = state.calls.filter((it) => it !== call);
  return call;
}

export function promptFacts(state: ReaderState, said: string): Fact[] {
  const text = keep(said);
  if (!text) return [];
  const via = state.speaker === "parent" ? "parent" : state.interrupted ? "interruption" : "message";
  state.interrupted = false;
  return [{ kind: "prompt", text, via }];
}

export function replyFacts(said: string): Fact[] {
  const text = keep(said);
  return text ? [{ kind: "reply", text }] : [];
}

/** Calls of an earlier turn will get no result now, unless they run in the background. */
export function dropForegroundCalls(state: ReaderState): void {
  state.calls = state.calls.filter((call) => call.process !== undefined);
}
