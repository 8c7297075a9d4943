import { asId, type JsonObject } from "../json.ts";
import type { EntryPosition, Fact, TranscriptTask } from "./entry.ts";
import type { TranscriptFormat } from "./format.ts";
import { redactAndClip } from "./redact.ts";
import type { TokenUse } from "./token-use.ts";

/** A tool call whose result has not been read yet. */
export interface OpenCall {
  id: string;
  tool: string;
  /** The facts to record if the call succeeds. */
  facts?: Fact[];
  /** The call starts a subagent, and its result is that one's report. */
  isDelegation?: boolean;
  command?: string;
  dir?: string;
  /** The files that a script in the command writes. */
  scriptWrites?: string[];
  /** The marks of what the command writes from here-documents, by a hash of each file's path as typed. */
  heredocs?: [file: number, marks: string[], lineMarks?: string | null][];
  /** The branch at the time of the call. */
  branch?: string | null;
  /** The client's id for the process, once the call is known to run in the background. */
  process?: string;
  /** The background process that this call polls. */
  polls?: string;
  task?: { id: string; text: string; status: string };
  /** What the call asks the user. */
  questions?: { id: string; text: string }[];
}

/** A point that the user can rewind to: where a turn began, and the hashes of the client's ids for that place. */
export interface TurnStart {
  from: EntryPosition;
  ids: number[];
}

/** What a reader remembers between records. It is stored in the cursor as JSON, and a client may add fields. */
export interface ReaderState {
  at: number;
  n: number;
  /** The time of the latest record that had one. */
  recordAt?: number;
  /** How many entries have had a negative `n`. */
  unordered?: number;
  /** The folder that the conversation began in, and the one it is in now. */
  startedIn: string;
  cwd: string;
  branch: string | null;
  calls: OpenCall[];
  tasks: (TranscriptTask & { id: string; createdAt?: number })[];
  /** The latest turns that still stand, oldest first. */
  turns?: TurnStart[];
  /** The plan that the agent has proposed, until the user approves it. */
  plan?: string;
  /** The user stopped the agent, so what they say next corrects it. */
  interrupted?: boolean;
  /** The current record is a subagent's. */
  bySubagent?: boolean;
  /** Who writes the user messages, if it is not the user. */
  speaker?: "review" | "parent";
  /** The client was run without a person at it, as by `claude -p`. */
  isScripted?: boolean;
  /** The client started this subagent for its own ends, so its replies are no report. */
  isInternal?: boolean;
  /** The current record of a subagent's transcript is a copy of one of its parent's. */
  isCopy?: boolean;
  /** The agent has called no tool since its last reply. */
  endsWithReply?: boolean;
  /** The id of the conversation that this one was first forked from, or else its own. `forget` reads it. */
  family?: string;
  /** The user's message in the last record, which may turn out to repeat an earlier one. */
  unconfirmed?: string;
}

export const startState = (): ReaderState => ({
  at: 0,
  n: 0,
  startedIn: "",
  cwd: "",
  branch: null,
  calls: [],
  tasks: [],
});

/** A subagent's record, as its own transcript has it. */
export interface SubagentCopy {
  /** The name of that transcript, which need not exist. */
  file: string;
  id: string;
  record: JsonObject;
}

export interface TranscriptIdentity {
  sessionId: string;
  /** Where the conversation was started. */
  cwd: string;
  /** The transcript is that of a subagent of the session. */
  isSubagent: boolean;
}

/** Reads the records of one client's transcripts. */
export interface TranscriptReader {
  /** Whether a record is one of this client's. */
  owns(record: JsonObject): boolean;
  identify(record: JsonObject, file: string): TranscriptIdentity | undefined;
  /** A record of an unknown type gives no facts. */
  read(record: JsonObject, state: ReaderState, file: string): Fact[];
  /** The time of a record that has no `timestamp`. */
  timeOf?(record: JsonObject): unknown;
  tokenUses(record: JsonObject, state: ReaderState): TokenUse[];
  /** The keys under which an earlier release may have stored this record's tokens. */
  formerTokenKeys?(record: JsonObject, state: ReaderState): string[];
  /** The types of record that it reads, or knows to say nothing that matters, as `recordType` names them. "a.*" covers a group. */
  knownTypes?: string[];
  /** The client's formats other than JSON Lines that only grow. */
  formats?: TranscriptFormat[];
  /** The transcripts of a conversation's subagents, if the client stores them beside the main one. */
  subagentFiles?(transcript: string): string[];
  /** The subagent's record that this one holds a copy of. It is asked only of records that no reader owns. */
  subagentCopy?(record: JsonObject): SubagentCopy | undefined;
  /** What the file name of a subagent that compacts the conversation starts with. */
  compactionPrefix?: string;
}

const MAX_OPEN_CALLS = 50;

export function openCall(state: ReaderState, call: OpenCall): void {
  state.endsWithReply = false;
  state.calls = [...state.calls.slice(1 - MAX_OPEN_CALLS), { branch: state.branch, ...call }];
}

export function closeCall(state: ReaderState, id: unknown): OpenCall | undefined {
  const call = state.calls.find((it) => it.id === id);
  state.calls = state.calls.filter((it) => it !== call);
  return call;
}

export function promptFacts(state: ReaderState, raw: string): Fact[] {
  const text = redactAndClip(raw);
  if (!text) return [];
  const typed = state.interrupted ? "interruption" : "message";
  const via = state.speaker === "parent" ? "parent" : state.isScripted ? "script" : typed;
  state.interrupted = false;
  return [{ kind: "prompt", text, via }];
}

/** A reply is kept so that people can read it again, and a review or a design is often longer than any prompt. */
const REPLY_CHARACTERS = 64_000;

export function replyFacts(raw: string): Fact[] {
  const text = redactAndClip(raw, REPLY_CHARACTERS);
  return text ? [{ kind: "reply", text }] : [];
}

/** A subagent's final report, as the conversation that delegated the work received it. */
export const reportFacts = (raw: string): Fact[] =>
  replyFacts(raw).map((fact) => ({ ...fact, bySubagent: true }));

/** The user's answer to a question that the agent asked through a tool. */
export function answerFacts(question: string, answer: unknown): Fact[] {
  const text = redactAndClip([answer].flat().map(asId).join(", "), 1000);
  return text ? [{ kind: "prompt", via: "answer", text, question: redactAndClip(question, 300) }] : [];
}

/** The proposed plan, now that the user has approved it. */
export function approvePlan(state: ReaderState): Fact[] {
  const text = state.plan;
  state.plan = undefined;
  return text ? [{ kind: "plan", text }] : [];
}

/** Calls of an earlier turn will get no result now, unless they run in the background. */
export function dropForegroundCalls(state: ReaderState): void {
  state.calls = state.calls.filter((call) => call.process !== undefined);
}
