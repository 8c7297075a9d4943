import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { CLOCK_SLACK_MS, LorepinError } from "@lorepin/core-store";
import { hashText } from "../marks.ts";
import { claudeCodeFormat } from "./claude-code.ts";
import { codexFormat } from "./codex.ts";
import type { Entry, Fact } from "./entry.ts";
import type { Format, Identity, ReaderState } from "./format.ts";
import { geminiFormat } from "./gemini.ts";
import { asText, type Json, parseObject } from "./json.ts";
import { bytesBefore, readLines } from "./lines.ts";
import { isEmpty, type TokenUse } from "./token-use.ts";

const FORMATS = [claudeCodeFormat, codexFormat, geminiFormat];
const BATCH_BYTES = 2 * 1024 * 1024;
const LINES_TO_IDENTIFY = 500;

/** Where reading stopped, as plain JSON. Given back, it makes the next read take only what is new. */
export interface Cursor {
  offset: number;
  /** A hash of the bytes before the offset. */
  seal: number;
  client?: string;
  /** Lines that were not JSON, were over the limit, or could not be understood. */
  unreadable: number;
  /** The last record with a time was one to pass over. */
  isSkipping?: boolean;
  state: ReaderState;
}

export interface Batch {
  entries: Entry[];
  uses: (TokenUse & { at: number })[];
  /** Good until the next batch is asked for. */
  cursor: Cursor;
  /** The file was written anew, so these entries may repeat or replace earlier ones. */
  isAnew: boolean;
  isLast: boolean;
}

const startCursor = (): Cursor => ({
  offset: 0,
  seal: 0,
  unreadable: 0,
  state: { at: 0, n: 0, startedIn: "", cwd: "", branch: null, calls: [], tasks: [] },
});

/** What is known of a transcript from outside it. */
export interface Circumstances {
  /** Whether a moment's records are to leave no trace. */
  skip?(at: number): boolean;
  /** For a client that does not say. */
  branchAt?(at: number): string | null;
}

type Reading = Circumstances & { file: string; cursor: Cursor };

/** A record that trips a reader up is counted like a broken line, or it would stop the cursor there for good. */
function readFacts(format: Format, record: Json, { cursor, file }: Reading): Fact[] {
  try {
    return format.read(record, cursor.state, file);
  } catch {
    cursor.unreadable++;
    return [];
  }
}

/** Follows a record's folder and branch, and forgets the rest: open calls and tasks would tell of it later. */
function skipRecord(format: Format, record: Json, reading: Reading): Fact[] {
  const { tasks } = structuredClone(reading.cursor.state);
  readFacts(format, record, reading);
  Object.assign(reading.cursor.state, { tasks, calls: [], interrupted: false, unconfirmed: undefined });
  return [];
}

type Found = Pick<Batch, "entries" | "uses">;

function readRecord(record: Json, reading: Reading, { entries, uses }: Found): void {
  const { cursor, skip, branchAt } = reading;
  const format = FORMATS.find((it) => it.owns(record));
  if (!format) return;
  cursor.client ??= format.client;
  const { state } = cursor;
  const at = Date.parse(asText(record.timestamp ?? format.timeOf?.(record)));
  if (skip && !Number.isNaN(at)) cursor.isSkipping = skip(at);
  if (branchAt && !Number.isNaN(at)) state.branch = branchAt(at);
  const facts = (cursor.isSkipping ? skipRecord : readFacts)(format, record, reading);
  state.startedIn ||= state.cwd;
  if (facts.length > 0 && at > state.at) Object.assign(state, { at, n: 0 });
  const { branch, bySubagent } = state;
  const marks = {
    ...(bySubagent && { bySubagent }),
    ...(at < state.at - CLOCK_SLACK_MS && { stampedAt: at }),
  };
  for (const fact of facts) entries.push({ branch, ...fact, at: state.at, n: state.n++, ...marks });
  const use = cursor.isSkipping ? undefined : format.useIn(record, state);
  if (use && !isEmpty(use)) uses.push({ ...use, at: at || state.at });
}

/**
 * Streams a transcript of Claude Code, Codex or Gemini CLI as redacted entries. A half-written last line is left for
 * the next read, and a file that was written anew is read from its start.
 */
export function* readTranscript(
  file: string,
  from?: Cursor,
  circumstances?: Circumstances,
): Generator<Batch> {
  const sealAt = (offset: number): number => hashText(bytesBefore(file, offset));
  const cursor = from && from.seal === sealAt(from.offset) ? structuredClone(from) : startCursor();
  const isAnew = from !== undefined && cursor.offset < from.offset;
  const reading = { ...circumstances, file, cursor };
  let found: Found = { entries: [], uses: [] };
  let batchStart = cursor.offset;
  for (const { text, end, terminated } of readLines(file, cursor.offset)) {
    const record = text === undefined ? undefined : parseObject(text);
    if (!record && !terminated) break;
    if (record) readRecord(record, reading, found);
    else if (text?.trim() !== "") cursor.unreadable++;
    cursor.offset = end;
    if (end - batchStart < BATCH_BYTES) continue;
    yield { ...found, cursor: { ...cursor, seal: sealAt(end) }, isAnew, isLast: false };
    found = { entries: [], uses: [] };
    batchStart = end;
  }
  yield { ...found, cursor: { ...cursor, seal: sealAt(cursor.offset) }, isAnew, isLast: true };
}

/** Whose transcript a file is, from its first records. `undefined` if they do not tell, or not yet. */
export function identifyTranscript(file: string): (Identity & { client: string }) | undefined {
  if (bytesBefore(file, 4).includes("\0"))
    throw new LorepinError("BAD_FILE", `${file} is UTF-16 or binary, not UTF-8.`, {
      hint: "Save it as UTF-8.",
    });
  let count = 0;
  for (const { text } of readLines(file, 0)) {
    const record = parseObject(text ?? "") ?? {};
    const format = FORMATS.find((it) => it.owns(record));
    const identity = format?.identify(record, file);
    if (format && identity) return { ...identity, client: format.client };
    if (++count === LINES_TO_IDENTIFY) break;
  }
  return undefined;
}

/** Claude Code keeps each subagent's part in a folder named after the transcript. */
export function subagentFiles(transcript: string): string[] {
  const folder = join(transcript.replace(/\.jsonl$/, ""), "subagents");
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names
    .filter((name) => /(?:^|[\\/])agent-[^\\/]*\.jsonl$/.test(name))
    .map((name) => join(folder, name));
}
