import { clipMiddle, redact } from "@lorepin/core-store";
import { within } from "../commands/shell.ts";
import type { Fact, Task } from "./entry.ts";

export type Json = Record<string, unknown>;

// Transcripts change with every release of a client, so no field is trusted to have its usual type.
export const asObject = (value: unknown): Json =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};
export const asText = (value: unknown): string => (typeof value === "string" ? value : "");
export const asId = (value: unknown): string => (typeof value === "number" ? String(value) : asText(value));
export const asList = (value: unknown): Json[] => (Array.isArray(value) ? value.map(asObject) : []);

/** JSON that may be torn, or not JSON at all. */
export function parseObject(text: string): Json | undefined {
  try {
    return asObject(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Content is a string, or a list of blocks of which some hold text. */
export const textOf = (content: unknown): string =>
  typeof content === "string"
    ? content
    : asList(content)
        .flatMap((block) => asText(block.text) || [])
        .join("\n");

const END_CHARACTERS = 100_000;
const SECRET_FILE =
  /(?:^|[\\/])(?:\.env[^\\/]*|\.npmrc|\.netrc|\.pgpass|credentials|secrets?\.\w+)$|\.(?:env|pem|key)$/;

export const BRIEF_TAG = "lorepin-brief";

/** Removes `<tag>…</tag>` spans. A tag that is never closed is ordinary text. */
export function withoutSpans(text: string, tag: string): string {
  const [first = "", ...rest] = text.split(`<${tag}>`);
  const close = `</${tag}>`;
  const after = (part: string): string =>
    part.includes(close) ? part.slice(part.indexOf(close) + close.length) : `<${tag}>${part}`;
  return first + rest.map(after).join("");
}

/**
 * The only way that a transcript's text gets into an entry or a cursor: without secrets, without any brief of
 * ours that it repeats, and bounded.
 */
export const keep = (text: string, size = 8000): string =>
  clipMiddle(redact(withoutSpans(ends(text), BRIEF_TAG)).trim(), size);

/** Redacting megabytes would use up a hook's time. The cut is far from anything that is kept. */
export function ends(text: string): string {
  if (text.length <= 2 * END_CHARACTERS) return text;
  const [head, tail] = [text.slice(0, END_CHARACTERS), text.slice(-END_CHARACTERS)];
  return `${head.slice(0, head.lastIndexOf("\n") + 1) || head}\n${tail.slice(tail.indexOf("\n") + 1)}`;
}

export function editFact(
  cwd: string,
  path: string,
  change: Omit<Extract<Fact, { kind: "edit" }>, "kind" | "path">,
): Fact[] {
  if (path === "" || path.includes("\0")) return [];
  // A short password could be guessed from the hash of its line.
  const marks = SECRET_FILE.test(path) ? [] : change.marks;
  return [{ kind: "edit", path: keep(within(cwd, path), 4096), ...change, marks }];
}

export function taskOf(text: unknown, status: unknown): Task {
  return {
    text: keep(asText(text), 300),
    status: status === "completed" || status === "in_progress" ? status : "pending",
  };
}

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
  identify(record: Json): Identity | undefined;
  /** A record of an unknown type gives no facts. */
  read(record: Json, state: ReaderState): Fact[];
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
