import { statSync } from "node:fs";
import type { TranscriptCursor, TranscriptReadOptions } from "@lorepin/clients";
import { readTranscript, type TranscriptEntry } from "@lorepin/clients";
import { isCompactionStream, subagentTranscripts } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { ifExists, madeWhilePaused, type Scrub, scrubbedJson, scrubber } from "@lorepin/core-store/internal";
import { recordEdit } from "../cues/edits.ts";
import { CopyFinder } from "../forget/copies.ts";
import { dropUnstoredTasks } from "../forget/session.ts";
import { SessionRegistry, type SessionRow, type TranscriptRow } from "../sessions/registry.ts";
import { saveTokenUse } from "../sessions/token-uses.ts";
import { localizer, type WorktreeRoot } from "./relative-paths.ts";

/** A transcript with bytes that have not been read. */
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

function ifGrown(file: TranscriptRow): UnreadTranscript[] {
  const stats = ifExists(() => statSync(file.path, { throwIfNoEntry: false }));
  const stamp = `${stats?.size}:${stats?.mtimeMs}`;
  if (!stats?.isFile() || stamp === file.stamp) return [];
  return [{ ...file, stamp, bytes: Math.max(0, stats.size - (cursorOf(file)?.offset ?? 0)) }];
}

/** Returns a session's unread transcripts, given its `known` files. With nothing new, it costs a `stat` for each. */
export function unreadFiles(
  registry: SessionRegistry,
  session: SessionRow,
  known: TranscriptRow[],
  mayBeOpen: boolean,
): UnreadTranscript[] {
  const main = known.filter((file) => file.stream === "");
  const grown = main.flatMap(ifGrown);
  // Subagents end with their session, so a closed one needs no look at theirs.
  if (grown.length === 0 && !mayBeOpen && !session.stale) return [];
  const fresh = main
    .flatMap((file) => subagentTranscripts(file.path))
    .filter((path) => !known.some((it) => it.path === path));
  for (const path of fresh) registry.addFile(session.id, { path, isSubagent: true });
  const parts = (fresh.length > 0 ? registry.files(session.id) : known).filter((file) => file.stream !== "");
  return [...grown, ...parts.flatMap(ifGrown)];
}

/** An entry's key is its position in the session, so reading a file twice stores nothing twice. */
const SAVE_ENTRY = `INSERT INTO entries (session_id, at, stream, n, kind, data) VALUES (?, ?, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET kind = excluded.kind, data = excluded.data`;

/** An earlier `forget` may have scrubbed an entry before it was forgotten itself, so both forms are checked. */
function withoutForgotten(
  store: Store,
  sessionId: string,
  entries: TranscriptEntry[],
  scrub: Scrub | undefined,
): TranscriptEntry[] {
  const isCopy = new CopyFinder(store).inSession(sessionId, entries[0]?.at);
  return entries.filter((it) => !isCopy(it) && !(scrub && isCopy(JSON.parse(scrubbedJson(it, scrub)))));
}

const isAction = ({ kind }: TranscriptEntry): boolean =>
  ["edit", "command", "commit", "pull-request"].includes(kind);

/** A compaction runs as a subagent too. Its tokens count, but it only repeats the conversation. */
function ownEntries(stream: string, entries: TranscriptEntry[]): TranscriptEntry[] {
  if (isCompactionStream(stream)) return [];
  return stream ? entries.filter(isAction).map((entry) => ({ ...entry, bySubagent: true })) : entries;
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
  let offset = cursorOf(file)?.offset ?? 0;
  let hasReplaced = false;
  const readOptions = { skip: madeWhilePaused(store), branchAt: options.branchAt };
  const batches = readTranscript(file.path, cursorOf(file), readOptions);
  for (const { entries, uses, cursor, isRewritten, isLast } of batches) {
    const localize = localizer(session, options.worktrees, cursor.state.startedIn);
    const own = ownEntries(file.stream, entries);
    store.transaction(() => {
      // It may have been forgotten while this batch was read.
      if (!registry.get(session.id)) return;
      const scrub = scrubber(store);
      // A file written anew replaces what it covers; entries from before its start are kept.
      if (isRewritten && !hasReplaced && own[0]) {
        const sql = "DELETE FROM entries WHERE session_id = ? AND stream = ? AND at >= ?";
        store.run(sql, session.id, file.stream, own[0].at);
        hasReplaced = true;
      }
      registry.saveCursor(file.path, JSON.parse(scrubbedJson(cursor, scrub)), isLast ? file.stamp : null);
      const found = own.flatMap(localize);
      const kept = withoutForgotten(store, session.id, found, scrub);
      for (const entry of kept) {
        const { at, n, kind, ...data } = entry;
        store.run(SAVE_ENTRY, session.id, at, file.stream, n, kind, scrubbedJson(data, scrub));
        const worktree = entry.elsewhere?.worktree ?? session.worktree;
        if (entry.kind === "edit") recordEdit(store, { ...entry, session: session.id, worktree });
      }
      for (const use of uses) saveTokenUse(store, session.id, use);
      if (kept.length < found.length) dropUnstoredTasks(store, session.id);
      store.run("UPDATE sessions SET stale = 1, revision = revision + 1 WHERE id = ?", session.id);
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
  for (const _batch of readTranscript(file.path, cursorOf(file), { skip: (at) => Boolean(times.add(at)) }));
  return times;
}
