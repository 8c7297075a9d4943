import { CLOCK_SLACK_MS, hashText } from "@lorepin/core-store/internal";
import { badFile } from "../bad-file.ts";
import type { Client } from "../client.ts";
import { asText, type JsonObject, parseObject } from "../json.ts";
import type { Fact, TranscriptEntry } from "../transcripts/entry.ts";
import { bytesBefore, readLines } from "../transcripts/lines.ts";
import type { ReaderState, TranscriptIdentity, TranscriptReader } from "../transcripts/reader.ts";
import { isZeroUse, type TokenUse } from "../transcripts/token-use.ts";
import { CLIENTS } from "./list.ts";

const BATCH_BYTES = 2 * 1024 * 1024;
const LINES_TO_IDENTIFY = 500;

/** Where reading stopped, as plain JSON. Pass it to the next read to get only what is new. */
export interface TranscriptCursor {
  offset: number;
  /** A hash of the bytes before the offset. */
  seal: number;
  client?: string;
  /** Lines that were not JSON, were over the limit, or could not be understood. */
  unreadable: number;
  /** The last record that had a time was skipped. */
  isSkipping?: boolean;
  state: ReaderState;
}

/** The entries and token counts from a part of a transcript. */
export interface TranscriptBatch {
  entries: TranscriptEntry[];
  uses: (TokenUse & { at: number })[];
  /** Valid until the next batch is requested. */
  cursor: TranscriptCursor;
  /** The file was rewritten, so these entries may repeat or replace earlier ones. */
  isRewritten: boolean;
  isLast: boolean;
}

const startCursor = (): TranscriptCursor => ({
  offset: 0,
  seal: 0,
  unreadable: 0,
  state: { at: 0, n: 0, startedIn: "", cwd: "", branch: null, calls: [], tasks: [] },
});

/** What the caller knows about a transcript that the file does not say. */
export interface TranscriptReadOptions {
  /** Whether to skip the records written at this time. */
  skip?(at: number): boolean;
  /** The branch at this time, for a client that does not record it. */
  branchAt?(at: number): string | null;
}

type TranscriptReadContext = TranscriptReadOptions & { file: string; cursor: TranscriptCursor };

/** A record that makes a reader throw is counted like a broken line, or it would stop the cursor there for good. */
function readFacts(
  reader: TranscriptReader,
  record: JsonObject,
  { cursor, file }: TranscriptReadContext,
): Fact[] {
  try {
    return reader.read(record, cursor.state, file);
  } catch {
    cursor.unreadable++;
    return [];
  }
}

/** Reads only a record's folder and branch. Open calls and tasks are dropped, or they would reveal it later. */
function skipRecord(reader: TranscriptReader, record: JsonObject, reading: TranscriptReadContext): Fact[] {
  const { tasks } = structuredClone(reading.cursor.state);
  readFacts(reader, record, reading);
  Object.assign(reading.cursor.state, { tasks, calls: [], interrupted: false, unconfirmed: undefined });
  return [];
}

const ownerOf = (record: JsonObject): Client | undefined =>
  CLIENTS.find((it) => it.transcriptReader?.owns(record));

type BatchContent = Pick<TranscriptBatch, "entries" | "uses">;

function readRecord(
  record: JsonObject,
  reading: TranscriptReadContext,
  { entries, uses }: BatchContent,
): void {
  const { cursor, skip, branchAt } = reading;
  const client = ownerOf(record);
  const reader = client?.transcriptReader;
  if (!reader) return;
  cursor.client ??= client.id;
  const { state } = cursor;
  const at = Date.parse(asText(record.timestamp ?? reader.timeOf?.(record)));
  if (skip && !Number.isNaN(at)) cursor.isSkipping = skip(at);
  if (branchAt && !Number.isNaN(at)) state.branch = branchAt(at);
  const facts = (cursor.isSkipping ? skipRecord : readFacts)(reader, record, reading);
  state.startedIn ||= state.cwd;
  if (facts.length > 0 && at > state.at) Object.assign(state, { at, n: 0 });
  const { branch, bySubagent } = state;
  const flags = {
    ...(bySubagent && { bySubagent }),
    ...(at < state.at - CLOCK_SLACK_MS && { stampedAt: at }),
  };
  for (const fact of facts) entries.push({ branch, ...fact, at: state.at, n: state.n++, ...flags });
  for (const use of cursor.isSkipping ? [] : reader.tokenUses(record, state))
    if (!isZeroUse(use)) uses.push({ ...use, at: at || state.at });
}

/**
 * Streams a transcript of any known client as redacted entries. A half-written last line is left for
 * the next read, and a file that was rewritten is read from its start.
 */
export function* readTranscript(
  file: string,
  from?: TranscriptCursor,
  options?: TranscriptReadOptions,
): Generator<TranscriptBatch> {
  const hashBefore = (offset: number): number => hashText(bytesBefore(file, offset));
  const cursor = from && from.seal === hashBefore(from.offset) ? structuredClone(from) : startCursor();
  const isRewritten = from !== undefined && cursor.offset < from.offset;
  const reading = { ...options, file, cursor };
  let found: BatchContent = { entries: [], uses: [] };
  let batchStart = cursor.offset;
  for (const { text, end, terminated } of readLines(file, cursor.offset)) {
    const record = text === undefined ? undefined : parseObject(text);
    if (!record && !terminated) break;
    if (record) readRecord(record, reading, found);
    else if (text?.trim() !== "") cursor.unreadable++;
    cursor.offset = end;
    if (end - batchStart < BATCH_BYTES) continue;
    yield { ...found, cursor: { ...cursor, seal: hashBefore(end) }, isRewritten, isLast: false };
    found = { entries: [], uses: [] };
    batchStart = end;
  }
  yield { ...found, cursor: { ...cursor, seal: hashBefore(cursor.offset) }, isRewritten, isLast: true };
}

/** The client and conversation of a transcript, or `undefined` if its first records do not say yet. */
export function identifyTranscript(file: string): (TranscriptIdentity & { client: string }) | undefined {
  if (bytesBefore(file, 4).includes("\0"))
    throw badFile(`${file} is UTF-16 or binary, not UTF-8.`, "Save it as UTF-8.");
  let count = 0;
  for (const { text } of readLines(file, 0)) {
    const record = parseObject(text ?? "") ?? {};
    const client = ownerOf(record);
    const identity = client?.transcriptReader?.identify(record, file);
    if (client && identity) return { ...identity, client: client.id };
    if (++count === LINES_TO_IDENTIFY) break;
  }
  return undefined;
}

/** The transcripts of the subagents of the conversation in `transcript`. */
export const subagentTranscripts = (transcript: string): string[] =>
  CLIENTS.flatMap((it) => it.transcriptReader?.subagentFiles?.(transcript) ?? []);

/** Whether the subagent whose file has this name only compacted the conversation. */
export const isCompactionStream = (name: string): boolean =>
  CLIENTS.some(({ transcriptReader: it }) => it?.compactionPrefix && name.startsWith(it.compactionPrefix));

/** Whether a file of this name, in one of a client's folders, may be a transcript. */
export const isTranscriptName = (name: string): boolean => name.endsWith(".jsonl");
