import type { TranscriptBatch, TranscriptCursor, TranscriptReadOptions } from "@lorepin/clients";
import { readTranscript, type TranscriptEntry } from "@lorepin/clients";
import { isAction, isCompactionStream, READER_VERSION } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { scrubbedJson, scrubber } from "@lorepin/core-store/internal";
import {
  SessionRegistry,
  type SessionRow,
  statsOf,
  subagentsOf,
  type TranscriptRow,
} from "../sessions/registry.ts";
import { localizer, type WorktreeRoot } from "./relative-paths.ts";
import { carryPauses, pausedIn, removePoorerCopies, richestCopies } from "./richest-copy.ts";
import { removeRewritten, saveBatch } from "./save-batch.ts";

/** A transcript with bytes that have not been read, or only by an earlier version of the readers. */
export interface UnreadTranscript extends TranscriptRow {
  stamp: string;
  bytes: number;
}

export interface TranscriptImportOptions {
  worktrees: WorktreeRoot[];
  /** Reading stops soon after this moment, and a later call goes on from there. */
  deadline?: number;
  branchAt?: TranscriptReadOptions["branchAt"];
  onBytes?(count: number): void;
}

const cursorOf = ({ cursor }: TranscriptRow): TranscriptCursor | undefined =>
  cursor ? JSON.parse(cursor) : undefined;

const startOffset = (cursor?: TranscriptCursor): number =>
  cursor?.version === READER_VERSION ? cursor.offset : 0;

function ifGrown(file: TranscriptRow): UnreadTranscript[] {
  const stats = statsOf(file.path);
  const stamp = `${stats?.size}:${stats?.mtimeMs}:${READER_VERSION}`;
  if (!stats || stamp === file.stamp) return [];
  return [{ ...file, stamp, bytes: Math.max(0, stats.size - startOffset(cursorOf(file))) }];
}

/** Returns a session's unread transcripts, given its `known` files. With nothing new, it costs a `stat` for each. */
export function unreadFiles(
  registry: SessionRegistry,
  session: SessionRow,
  known: TranscriptRow[],
  mayBeOpen: boolean,
): UnreadTranscript[] {
  const main = richestCopies(known).filter((file) => file.stream === "");
  const grown = main.flatMap(ifGrown);
  // Subagents end with their session, so a closed one needs no look at theirs.
  if (grown.length === 0 && !mayBeOpen && !session.stale) return [];
  const fresh = main
    .flatMap((file) => subagentsOf(file.path))
    .filter((path) => !known.some((it) => it.path === path));
  for (const path of fresh) registry.addFile(session.id, { path, isSubagent: true });
  const all = richestCopies(fresh.length > 0 ? registry.files(session.id) : known);
  const parts = all.filter((file) => file.stream !== "");
  return [...grown, ...parts.flatMap(ifGrown)];
}

/**
 * Of a subagent's transcript, only its own actions and its report are kept. A compaction runs as a subagent too. Its
 * tokens count, but it only repeats the conversation.
 */
function ownEntries(stream: string, { entries, cursor: { state } }: TranscriptBatch): TranscriptEntry[] {
  if (stream === "") return entries;
  if (isCompactionStream(stream)) return [];
  const report =
    state.endsWithReply && !state.isInternal && entries.findLast((it) => it.kind === "reply" && it.n >= 0);
  return entries
    .filter((entry) => !entry.isCopy && (isAction(entry) || entry === report))
    .map((entry) => ({ ...entry, bySubagent: true }));
}

/**
 * Stores what is new in a transcript, except what was said during a pause, a batch at a time together with its
 * cursor. Returns false if time ran out.
 */
export async function importTranscript(
  store: Store,
  session: SessionRow,
  file: UnreadTranscript,
  options: TranscriptImportOptions,
): Promise<boolean> {
  const registry = new SessionRegistry(store);
  const from = cursorOf(file);
  const source = { session, stream: file.stream, from, isBranchFromReflog: options.branchAt !== undefined };
  let offset = startOffset(from);
  let hasReplaced = false;
  if (!from) carryPauses(store, session.id, file.path);
  const readOptions = { skip: pausedIn(store, file.path), branchAt: options.branchAt };
  for (const batch of readTranscript(file.path, from, readOptions)) {
    const { cursor, isRewritten, isLast } = batch;
    const localize = localizer(session, options.worktrees, cursor.state.startedIn);
    const own = ownEntries(file.stream, batch);
    const first = own.find((it) => !it.subagentFile);
    store.transaction(() => {
      // It may have been forgotten while this batch was read.
      if (!registry.get(session.id)) return;
      if (offset === 0 && file.stream === "") removePoorerCopies(store, session.id, file.path);
      if (isRewritten && !hasReplaced && first) {
        removeRewritten(store, source, Math.min(first.at, batch.times[0] ?? first.at));
        hasReplaced = true;
      }
      registry.saveCursor(file.path, scrubbedJson(cursor, scrubber(store)), isLast ? file.stamp : null);
      saveBatch(store, source, { ...batch, entries: own.flatMap(localize) });
    });
    options.onBytes?.(Math.max(0, cursor.offset - offset));
    offset = cursor.offset;
    if (!isLast && Date.now() > (options.deadline ?? Number.POSITIVE_INFINITY)) return false;
    await new Promise(setImmediate);
  }
  return true;
}

/** The times of the records in a file that have not been read. Nothing is stored. */
export function unreadTimes(file: UnreadTranscript): Set<number> {
  const times = new Set<number>();
  const cursor = cursorOf(file);
  // What an earlier version has read is not new, although it will be read again.
  const from = cursor && { ...cursor, version: READER_VERSION };
  for (const _batch of readTranscript(file.path, from, { skip: (at) => Boolean(times.add(at)) }));
  return times;
}
