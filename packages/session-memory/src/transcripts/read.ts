import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../marks.ts";
import { claudeCodeFormat } from "./claude-code.ts";
import { codexFormat } from "./codex.ts";
import type { Entry, Fact } from "./entry.ts";
import type { Format, Identity, ReaderState } from "./format.ts";
import { asText, type Json, parseObject } from "./json.ts";
import { bytesBefore, readLines } from "./lines.ts";
import { isEmpty, type TokenUse } from "./token-use.ts";

const FORMATS = [claudeCodeFormat, codexFormat];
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

/** A record that trips a reader up is counted like a broken line, or it would stop the cursor there for good. */
function readFacts(format: Format, record: Json, cursor: Cursor): Fact[] {
  try {
    return format.read(record, cursor.state);
  } catch {
    cursor.unreadable++;
    return [];
  }
}

/** Whether a moment's records are to leave no trace. */
export type Skip = (at: number) => boolean;

/** Follows a record's folder and branch, and forgets the rest: open calls and tasks would tell of it later. */
function skipRecord(format: Format, record: Json, cursor: Cursor): Fact[] {
  const { tasks } = structuredClone(cursor.state);
  readFacts(format, record, cursor);
  Object.assign(cursor.state, { tasks, calls: [], interrupted: false });
  return [];
}

type Found = Pick<Batch, "entries" | "uses">;

function readRecord(record: Json, cursor: Cursor, { entries, uses }: Found, skip?: Skip): void {
  const format = FORMATS.find((it) => it.owns(record));
  if (!format) return;
  cursor.client ??= format.client;
  const { state } = cursor;
  const at = Date.parse(asText(record.timestamp));
  if (skip && !Number.isNaN(at)) cursor.isSkipping = skip(at);
  const facts = (cursor.isSkipping ? skipRecord : readFacts)(format, record, cursor);
  state.startedIn ||= state.cwd;
  if (facts.length > 0 && at > state.at) Object.assign(state, { at, n: 0 });
  const { branch, bySubagent } = state;
  for (const fact of facts)
    entries.push({ branch, ...fact, at: state.at, n: state.n++, ...(bySubagent && { bySubagent }) });
  const use = cursor.isSkipping ? undefined : format.useIn(record, state);
  if (use && !isEmpty(use)) uses.push({ ...use, at: at || state.at });
}

/**
 * Streams a Claude Code transcript or a Codex rollout as redacted entries. A half-written last line is left for
 * the next read, and a file that was written anew is read from its start.
 */
export function* readTranscript(file: string, from?: Cursor, skip?: Skip): Generator<Batch> {
  const sealAt = (offset: number): number => hashText(bytesBefore(file, offset));
  const cursor = from && from.seal === sealAt(from.offset) ? structuredClone(from) : startCursor();
  const isAnew = from !== undefined && cursor.offset < from.offset;
  let found: Found = { entries: [], uses: [] };
  let batchStart = cursor.offset;
  for (const { text, end, terminated } of readLines(file, cursor.offset)) {
    const record = text === undefined ? undefined : parseObject(text);
    if (!record && !terminated) break;
    if (record) readRecord(record, cursor, found, skip);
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
  let count = 0;
  for (const { text } of readLines(file, 0)) {
    const record = parseObject(text ?? "") ?? {};
    const format = FORMATS.find((it) => it.owns(record));
    const identity = format?.identify(record);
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
