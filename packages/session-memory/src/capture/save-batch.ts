// Stores one batch of a transcript, in place of whatever an earlier version of the readers made of the same records.

import type { TranscriptBatch, TranscriptCursor, TranscriptEntry } from "@lorepin/clients";
import { READER_VERSION } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { scrubbedJson, scrubber } from "@lorepin/core-store/internal";
import { recordEdit } from "../cues/edits.ts";
import { comparedText } from "../forget/copies.ts";
import { dropUnstoredTasks } from "../forget/session.ts";
import { withoutForgotten } from "../forget/unread.ts";
import { HAS_CONTENT } from "../sessions/entries.ts";
import { forksOf } from "../sessions/links.ts";
import type { SessionRow } from "../sessions/registry.ts";
import { saveTokenUse } from "../sessions/token-uses.ts";
import { IS_SUBAGENT_COPY, removeReplacedCopies, withoutKnownCopies } from "./subagent-copies.ts";

/** An entry's key is its position in the session, so reading a file twice stores nothing twice, and keeps its id. */
const SAVE_ENTRY = `INSERT INTO entries (session_id, at, stream, n, kind, data, reader)
  VALUES (?, ?, ?, ?, ?, ?, ${READER_VERSION})
  ON CONFLICT DO UPDATE SET kind = excluded.kind, data = excluded.data, reader = excluded.reader`;
const OUTDATED = `session_id = ? AND stream = ? AND reader < ${READER_VERSION}`;
const AT_TIMES = "at IN (SELECT value FROM json_each(?))";
/** Only entries whose record is still in the file are replaced, so a file that has become shorter loses none. */
const REPLACED = `${OUTDATED} AND ${AT_TIMES}`;
const PLACE_FIELDS = ["elsewhere", "path", "dir", "command"];
/** Copies of a report may end differently, so only this much of them is compared. */
const COMPARED_CHARACTERS = 500;

export interface BatchSource {
  session: SessionRow;
  stream: string;
  /** The cursor that the file had before this read. */
  from: TranscriptCursor | undefined;
  /** The entries' branches are from the reflog, and not from the transcript. */
  isBranchFromReflog: boolean;
}

/** The time up to which an earlier version has read the file that this batch is from, or 0. */
function readUntil(store: Store, { session, stream, from }: BatchSource, times: string): number {
  const byCursor = from && (from.version ?? 0) < READER_VERSION ? from.state.at : 0;
  if (!store.get(`SELECT 1 FROM entries WHERE ${REPLACED}`, session.id, stream, times)) return byCursor;
  const sql = `SELECT max(at) AS at FROM entries WHERE ${OUTDATED}`;
  return Math.max(byCursor, store.get<{ at: number }>(sql, session.id, stream)?.at ?? 0);
}

/**
 * Gives entries the places that an earlier read found for them. A worktree may be gone or on another branch by now, and
 * the reflog may have expired.
 */
function withStoredPlaces(
  store: Store,
  { session, stream, isBranchFromReflog }: BatchSource,
  { entries, times, copyTimes }: TranscriptBatch,
): TranscriptEntry[] {
  const sql = `SELECT at, kind, data FROM entries WHERE session_id = ? AND (stream = ? OR ${IS_SUBAGENT_COPY})
    AND ${AT_TIMES} AND ${HAS_CONTENT} AND (? OR data ->> 'elsewhere' NOTNULL)`;
  const stored = store
    .all<{ data: string }>(
      sql,
      session.id,
      stream,
      JSON.stringify([...times, ...copyTimes]),
      Number(isBranchFromReflog),
    )
    .map(({ data, ...rest }): TranscriptEntry => ({ ...JSON.parse(data), ...rest }));
  const byTime = Map.groupBy(stored, ({ at }) => at);
  return entries.map((entry) => {
    const old = byTime
      .get(entry.at)
      ?.find((it) => it.kind === entry.kind && comparedText(entry).endsWith(comparedText(it)));
    if (!old) return entry;
    const place = Object.entries(old).filter(([field]) => old.elsewhere && PLACE_FIELDS.includes(field));
    return { ...entry, ...Object.fromEntries(place), ...(isBranchFromReflog && { branch: old.branch }) };
  });
}

/** A subagent's report is in its own transcript, and may be in its parent's more than once. */
function isStoredReport(store: Store, { session, stream }: BatchSource, entry: TranscriptEntry): boolean {
  if (entry.kind !== "reply" || !entry.bySubagent) return false;
  const sql = `SELECT 1 FROM entries WHERE session_id = ?1 AND kind = 'reply' AND data ->> 'bySubagent'
    AND substr(data ->> 'text', 1, ?2) = substr(?3, 1, ?2) AND (at, stream, n) != (?4, ?5, ?6)`;
  return store.get(sql, session.id, COMPARED_CHARACTERS, entry.text, entry.at, stream, entry.n) !== undefined;
}

function saveTokenUses(store: Store, sessionId: string, { uses, formerTokenKeys }: TranscriptBatch): void {
  const keys = new Set(uses.map(({ key }) => key));
  const replaced = JSON.stringify(formerTokenKeys.filter((key) => !keys.has(key)));
  store.run("DELETE FROM token_uses WHERE key IN (SELECT value FROM json_each(?))", replaced);
  for (const use of uses) saveTokenUse(store, sessionId, use);
}

/** A file written anew replaces what it covers. Entries from before its start, or from a later file, are kept. */
export function removeRewritten(
  store: Store,
  { session, stream, from }: BatchSource,
  startsAt: number,
): void {
  const endedAt = Math.max(from?.state.at ?? 0, from?.state.recordAt ?? 0);
  const sql = "DELETE FROM entries WHERE session_id = ? AND stream = ? AND at BETWEEN ? AND ?";
  store.run(sql, session.id, stream, startsAt, endedAt);
}

/** Call it in a transaction, after the batch's cursor is saved. */
export function saveBatch(store: Store, source: BatchSource, batch: TranscriptBatch): void {
  const { session, stream } = source;
  const [scrub, times] = [scrubber(store), JSON.stringify(batch.times)];
  const unread = {
    sessionId: session.id,
    entries: withStoredPlaces(store, source, batch),
    readUntil: () => readUntil(store, source, times),
  };
  const kept = withoutForgotten(store, unread, scrub);
  for (const entry of withoutKnownCopies(store, session.id, kept)) {
    if (isStoredReport(store, source, entry)) continue;
    const { at, n, kind, ...data } = entry;
    store.run(SAVE_ENTRY, session.id, at, entry.subagentFile ?? stream, n, kind, scrubbedJson(data, scrub));
    const worktree = entry.elsewhere?.worktree ?? session.worktree;
    if (entry.kind === "edit") recordEdit(store, { ...entry, session: session.id, worktree });
  }
  removeReplacedCopies(store, session.id, stream, batch);
  // A shell's edit in a worktree that is gone now looks like one outside the project, and is not read again.
  const drop = `UPDATE entries SET kind = 'dropped', data = '{}', reader = ${READER_VERSION}
    WHERE ${REPLACED} AND NOT (kind = 'edit' AND data ->> 'elsewhere' NOTNULL)`;
  store.run(drop, session.id, stream, times);
  saveTokenUses(store, session.id, batch);
  if (kept.length < batch.entries.length) dropUnstoredTasks(store, session.id);
  for (const id of [session.id, ...forksOf(store, session.id)])
    store.run("UPDATE sessions SET stale = 1, revision = revision + 1 WHERE id = ?", id);
}
