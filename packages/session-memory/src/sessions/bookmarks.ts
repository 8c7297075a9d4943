// A conversation grows at every turn, and what is made from its entries should not cost more each time. So whoever reads
// them can leave a bookmark with its state, and go on from there. Triggers delete a bookmark when anything before it changes.

import { READER_VERSION } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { DAY_MS } from "@lorepin/core-store/internal";
import { CHANGES_ELSEWHERE, type EntryKey, hasCorrectedTimes } from "./entries.ts";
import { inheritedParts } from "./links.ts";

/** A conversation that has been quiet for this long has mostly ended, and its bookmarks only take up room. */
const KEPT_MS = DAY_MS;

export interface Bookmark<State> {
  /** The last entry that was read. */
  after: EntryKey;
  state: State;
}

/** Returns a session's bookmark of that name, if the session has only grown since. */
export function findBookmark<State>(
  store: Store,
  sessionId: string,
  name: string,
): Bookmark<State> | undefined {
  const sql = "SELECT at, stream, n, state FROM bookmarks WHERE session_id = ? AND name = ? AND reader = ?";
  const row = store.get<EntryKey & { state: string }>(sql, sessionId, name, READER_VERSION);
  if (!row || hasCorrectedTimes(store, sessionId)) return undefined;
  const { state, ...after } = row;
  return { after, state: JSON.parse(state) };
}

/** In a conversation that also changes another repository, a later turn decides whose the earlier words were. */
function changesOtherRepository(store: Store, sessionIds: string[]): boolean {
  const sql = `SELECT 1 FROM ${CHANGES_ELSEWHERE} AND session_id IN (SELECT value FROM json_each(?))`;
  return store.get(sql, JSON.stringify(sessionIds)) !== undefined;
}

/**
 * Puts a bookmark after a session's last entry. Call it in the transaction that read the entries. The state is stored
 * as JSON, so a change of its form needs a new name or a higher `READER_VERSION`.
 */
export function saveBookmark(store: Store, sessionId: string, name: string, state: unknown): void {
  const since = Date.now() - KEPT_MS;
  const last = store.get<EntryKey>(
    "SELECT at, stream, n FROM entries WHERE session_id = ? AND at > ? ORDER BY at DESC, stream DESC, n DESC LIMIT 1",
    sessionId,
    since,
  );
  if (!last) return;
  const parts = inheritedParts(store, sessionId);
  if (changesOtherRepository(store, [sessionId, ...parts.map((it) => it.sessionId)])) return;
  store.run("DELETE FROM bookmarks WHERE at <= ?", since);
  const place = [last.at, last.stream, last.n, parts.at(-1)?.asOf ?? null];
  const sql = "INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
  store.run(sql, sessionId, name, ...place, READER_VERSION, JSON.stringify(state));
}
