import { CLOCK_SLACK_MS } from "@lorepin/core-store/internal";
import type { Client } from "../client.ts";
import { asTime, type JsonObject, parseObject } from "../json.ts";
import { type Fact, isAction, type TranscriptEntry } from "../transcripts/entry.ts";
import {
  type ReaderState,
  startState,
  type TranscriptIdentity,
  type TranscriptReader,
} from "../transcripts/reader.ts";
import { type CopiedSubagent, stateOfCopy } from "../transcripts/subagent-copies.ts";
import { isZeroUse, type TokenUse } from "../transcripts/token-use.ts";
import { READER_VERSION } from "../transcripts/version.ts";
import { CLIENTS } from "./list.ts";
import { openTranscript, refuseUnlessUtf8 } from "./transcript-files.ts";
import { countIfUnknown } from "./unknown-records.ts";

const BATCH_CHARACTERS = 2 * 1024 * 1024;
const LINES_TO_IDENTIFY = 500;

/** Where reading stopped, as plain JSON. Pass it to the next read to get only what is new. */
export interface TranscriptCursor {
  /** The version of the readers that made it. With an earlier one, or none, the file is read from its start. */
  version?: number;
  offset: number;
  /** A hash of the bytes before the offset. */
  seal: number;
  client?: string;
  /** Lines that were not JSON, were over the limit, or could not be understood. */
  unreadable: number;
  /** How many records there were of each type that no reader knows. */
  unknown?: [type: string, count: number][];
  /** The last record that had a time was skipped. */
  isSkipping?: boolean;
  state: ReaderState;
  /** The subagents whose records the transcript holds copies of. */
  subagents?: CopiedSubagent[];
}

/** The entries and token counts from a part of a transcript. */
export interface TranscriptBatch {
  entries: TranscriptEntry[];
  uses: (TokenUse & { at: number })[];
  /** The times of the records that were read. What an earlier version made of those records is now replaced. */
  times: number[];
  /** The same, for the copies of subagents' records. */
  copyTimes: number[];
  /** The keys that an earlier version may have given to these records' tokens. */
  formerTokenKeys: string[];
  /** Valid until the next batch is requested. */
  cursor: TranscriptCursor;
  /** The file was rewritten, so these entries may repeat or replace earlier ones. */
  isRewritten: boolean;
  isLast: boolean;
}

const startCursor = (): TranscriptCursor => ({
  version: READER_VERSION,
  offset: 0,
  seal: 0,
  unreadable: 0,
  state: startState(),
});

/** What the caller knows about a transcript that the file does not say. */
export interface TranscriptReadOptions {
  /** Whether to skip the records written at this time. */
  skip?(at: number): boolean;
  /** The branch at this time, for a client that does not record it. */
  branchAt?(at: number): string | null;
}

type TranscriptReadContext = TranscriptReadOptions & { file: string; cursor: TranscriptCursor };

const isLink = ({ kind }: Fact): boolean => kind === "rewind" || kind === "fork";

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

/**
 * Reads only a record's folder and branch, and where it rewinds or forks to. Open calls, tasks and plans are dropped, or
 * they would reveal it later.
 */
function skipRecord(reader: TranscriptReader, record: JsonObject, reading: TranscriptReadContext): Fact[] {
  const { state } = reading.cursor;
  const { tasks } = structuredClone(state);
  const facts = readFacts(reader, record, reading).filter(isLink);
  const forgotten = { calls: [], interrupted: false, unconfirmed: undefined, plan: undefined };
  const keptTasks = tasks.filter(({ id }) => facts.length === 0 || state.tasks.some((it) => it.id === id));
  Object.assign(state, forgotten, { tasks: keptTasks });
  return facts;
}

/**
 * The client that wrote a record. A transcript is one client's, so only that one is asked once it is known. Until then
 * the later clients come first, since some of them add to the shapes of an earlier one's records.
 */
const ownerOf = (record: JsonObject, known?: string): Client | undefined =>
  CLIENTS.findLast((it) => (known ?? it.id) === it.id && it.transcriptReader.owns(record));

type BatchContent = Pick<TranscriptBatch, "entries" | "uses" | "times" | "copyTimes" | "formerTokenKeys">;

const emptyBatch = (): BatchContent => ({
  entries: [],
  uses: [],
  times: [],
  copyTimes: [],
  formerTokenKeys: [],
});

/**
 * Gives a record's facts their positions. Links and reports take none from the others, so that those keep the
 * positions, and with them the ids and tombstones, that they had before links and reports were read.
 */
function entriesOf(facts: Fact[], record: JsonObject, at: number, state: ReaderState): TranscriptEntry[] {
  return facts.map((fact) => {
    const isOrdered = !isLink(fact) && !("bySubagent" in fact);
    if (isOrdered && at > state.at) Object.assign(state, { at, n: 0 });
    if (!isOrdered) state.unordered = (state.unordered ?? 0) + 1;
    const { branch, bySubagent, isCopy, recordAt = 0, unordered = 0 } = state;
    if (isOrdered && fact.kind === "reply") state.endsWithReply = state.calls.every((it) => it.process);
    return {
      branch,
      ...fact,
      ...(isOrdered ? { at: state.at, n: state.n++ } : { at: Math.max(state.at, recordAt), n: -unordered }),
      ...(typeof record.ordinal === "number" && { ordinal: record.ordinal }),
      ...(bySubagent && { bySubagent }),
      ...(isCopy && { isCopy }),
      ...(at < state.at - CLOCK_SLACK_MS && { stampedAt: at }),
    };
  });
}

/** Only a subagent's actions and tokens are taken from a copy. Its report reaches the parent as a tool's result. */
function readSubagentCopy(record: JsonObject, reading: TranscriptReadContext, batch: BatchContent): void {
  for (const { transcriptReader } of CLIENTS) {
    const copy = transcriptReader.subagentCopy?.(record);
    if (!copy || !ownerOf(copy.record)) continue;
    const cursor = { ...startCursor(), state: stateOfCopy(reading.cursor, copy) };
    const found = emptyBatch();
    readRecord(copy.record, { ...reading, cursor }, found);
    // Nothing uses a subagent's task list, so its words stay out of the cursor.
    cursor.state.tasks = [];
    reading.cursor.unreadable += cursor.unreadable;
    batch.uses.push(...found.uses);
    batch.copyTimes.push(...found.times);
    for (const entry of isCompactionStream(copy.file) ? [] : found.entries.filter(isAction))
      batch.entries.push({ ...entry, bySubagent: true, subagentFile: copy.file });
  }
}

function readRecord(record: JsonObject, reading: TranscriptReadContext, batch: BatchContent): void {
  const { cursor, skip, branchAt } = reading;
  cursor.unknown ??= [];
  countIfUnknown(cursor.unknown, record);
  const client = ownerOf(record, cursor.client);
  const reader = client?.transcriptReader;
  if (!reader) {
    readSubagentCopy(record, reading, batch);
    return;
  }
  cursor.client ??= client.id;
  const { state } = cursor;
  const at = asTime(record.timestamp ?? reader.timeOf?.(record));
  if (!Number.isNaN(at)) {
    state.recordAt = at;
    if (skip) cursor.isSkipping = skip(at);
    if (branchAt) state.branch = branchAt(at);
    if (!cursor.isSkipping) batch.times.push(at);
  }
  const facts = (cursor.isSkipping ? skipRecord : readFacts)(reader, record, reading);
  state.startedIn ||= state.cwd;
  for (const entry of entriesOf(facts, record, at, state)) batch.entries.push(entry);
  if (cursor.isSkipping) return;
  for (const use of reader.tokenUses(record, state))
    if (!isZeroUse(use)) batch.uses.push({ ...use, at: at || state.at });
  batch.formerTokenKeys.push(...(reader.formerTokenKeys?.(record, state) ?? []));
}

/**
 * Streams a transcript of any known client as redacted entries. A half-written last line is left for the next read. A
 * file that was rewritten, or whose cursor is from an earlier version of the readers, is read from its start.
 */
export function* readTranscript(
  file: string,
  from?: TranscriptCursor,
  options?: TranscriptReadOptions,
): Generator<TranscriptBatch> {
  const { lines, seal } = openTranscript(file);
  const current = from?.version === READER_VERSION ? from : undefined;
  const cursor = current && current.seal === seal(current.offset) ? structuredClone(current) : startCursor();
  const isRewritten = current !== undefined && cursor.offset < current.offset;
  const reading = { ...options, file, cursor };
  let found = emptyBatch();
  let batchSize = 0;
  for (const { text, end, terminated } of lines(cursor.offset)) {
    const record = text === undefined ? undefined : parseObject(text);
    if (!record && !terminated) break;
    if (record) readRecord(record, reading, found);
    else if (text?.trim() !== "") cursor.unreadable++;
    cursor.offset = end;
    batchSize += text?.length ?? BATCH_CHARACTERS;
    if (batchSize < BATCH_CHARACTERS) continue;
    yield { ...found, cursor: { ...cursor, seal: seal(end) }, isRewritten, isLast: false };
    found = emptyBatch();
    batchSize = 0;
  }
  yield { ...found, cursor: { ...cursor, seal: seal(cursor.offset) }, isRewritten, isLast: true };
}

/** The client and conversation of a transcript, or `undefined` if its first records do not say yet. */
export function identifyTranscript(file: string): (TranscriptIdentity & { client: string }) | undefined {
  refuseUnlessUtf8(file);
  let count = 0;
  for (const { text } of openTranscript(file).lines(0)) {
    const record = parseObject(text ?? "") ?? {};
    const client = ownerOf(record);
    const identity = client?.transcriptReader.identify(record, file);
    if (client && identity) return { ...identity, client: client.id };
    if (++count === LINES_TO_IDENTIFY) break;
  }
  return undefined;
}

/** The transcripts of the subagents of the conversation in `transcript`. */
export const subagentTranscripts = (transcript: string): string[] =>
  CLIENTS.flatMap((it) => it.transcriptReader.subagentFiles?.(transcript) ?? []);

/** Whether the subagent whose file has this name only compacted the conversation. */
export const isCompactionStream = (name: string): boolean =>
  CLIENTS.some(({ transcriptReader: it }) => it.compactionPrefix && name.startsWith(it.compactionPrefix));
