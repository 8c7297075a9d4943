// Keeps what was forgotten out of entries that are about to be stored. A tombstone knows an entry as the readers of
// its day gave it, so it misses one whose text they now give differently, and one that they did not give at all.

import type { TranscriptEntry } from "@lorepin/clients";
import type { Store } from "@lorepin/core-store";
import { type Scrub, scrubbedJson } from "@lorepin/core-store/internal";
import { CopyFinder, forgetEntries } from "./copies.ts";

export interface UnreadEntries {
  sessionId: string;
  entries: TranscriptEntry[];
  /** Returns the time up to which an earlier version of the readers has read the same records, or 0. */
  readUntil(): number;
}

/** The first readers gave no entry for these, for at least one client. */
function mayLackTombstone(entry: TranscriptEntry): boolean {
  if (entry.subagentFile) return true;
  if (entry.kind !== "prompt") return entry.kind === "plan" || (entry.kind === "reply" && entry.n < 0);
  return entry.via === "answer" || entry.via === "rejection" || entry.text.startsWith("/goal ");
}

/** Every version has stored the user's messages, so one that was read and is not stored has been forgotten. */
function isMissingMessage(store: Store, sessionId: string, entry: TranscriptEntry): boolean {
  if (entry.kind !== "prompt" || mayLackTombstone(entry)) return false;
  const sql = `SELECT 1 FROM entries WHERE session_id = ?1 AND at = ?2 AND kind IN ('prompt', 'dropped')
    UNION ALL SELECT 1 FROM entries WHERE session_id = ?1 AND kind = 'prompt' AND data ->> 'text' = ?3`;
  return store.get(sql, sessionId, entry.at, entry.text) === undefined;
}

/** Adds the entries that lie between forgotten ones, as in a fork's copy of a forgotten conversation. */
function addEnclosed(entries: TranscriptEntry[], forgotten: Set<TranscriptEntry>): void {
  let [previous, between]: [TranscriptEntry | undefined, TranscriptEntry[]] = [undefined, []];
  for (const next of [...entries, undefined]) {
    if (next?.kind === "rewind" || next?.kind === "fork") continue;
    if (next && mayLackTombstone(next) && !forgotten.has(next)) {
      between.push(next);
      continue;
    }
    const sides = [previous, next].filter((it) => it !== undefined);
    const isEnclosed = sides.length > 0 && sides.every((it) => forgotten.has(it));
    for (const entry of between)
      if (isEnclosed || (previous?.at === entry.at && forgotten.has(previous))) forgotten.add(entry);
    [previous, between] = [next, []];
  }
}

export function withoutForgotten(
  store: Store,
  { sessionId, entries, readUntil }: UnreadEntries,
  scrub: Scrub | undefined,
): TranscriptEntry[] {
  const finder = new CopyFinder(store);
  if (finder.isEmpty) return entries;
  const isCopy = finder.inSession(sessionId, entries[0]?.at);
  // An earlier `forget` may have scrubbed an entry before it was forgotten itself, so both forms are checked.
  const known = new Set(
    entries.filter((it) => isCopy(it) || (scrub && isCopy(JSON.parse(scrubbedJson(it, scrub))))),
  );
  const until = readUntil();
  const missing = entries.filter(
    (it) => it.at <= until && !known.has(it) && isMissingMessage(store, sessionId, it),
  );
  // Later reads, and forks, then know them in today's form.
  forgetEntries(store, sessionId, missing);
  const forgotten = new Set([...known, ...missing]);
  addEnclosed(entries, forgotten);
  return entries.filter((it) => !forgotten.has(it));
}
