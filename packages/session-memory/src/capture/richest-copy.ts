// An editor keeps one conversation in several formats, and may write the one that holds the most last.

import { readTranscript, type TranscriptEntry } from "@lorepin/clients";
import { transcriptRank, transcriptRoundingMs } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { addPausedTimes, ifExists, madeWhilePaused, pausesOf } from "@lorepin/core-store/internal";
import { CopyFinder, entryText, forgetEntries } from "../forget/copies.ts";
import { SessionRegistry, type TranscriptRow } from "../sessions/registry.ts";

/** A session's files, without those of which it has a richer copy. */
export function richestCopies(files: TranscriptRow[]): TranscriptRow[] {
  const best = Math.max(0, ...files.map(({ path, stream }) => (stream === "" ? transcriptRank(path) : 0)));
  return best === 0 ? files : files.filter(({ path }) => (transcriptRank(path) || best) >= best);
}

const entriesIn = (path: string): TranscriptEntry[] =>
  ifExists(() => [...readTranscript(path)].flatMap(({ entries }) => entries)) ?? [];

/** A tombstone knows a message by its time, which is another in each copy. */
function carryTombstones(store: Store, sessionId: string, from: TranscriptRow[], to: string): void {
  const finder = new CopyFinder(store);
  if (finder.isEmpty) return;
  const forgotten = from.flatMap(({ path }) => entriesIn(path)).filter(finder.inSession(sessionId));
  const texts = new Set(forgotten.map(entryText));
  const copies = texts.size > 0 ? entriesIn(to).filter((it) => texts.has(entryText(it))) : [];
  forgetEntries(store, sessionId, copies);
}

/** Returns a function that tells whether a record of this transcript was made during a pause. */
export const pausedIn = (store: Store, path: string): ((at: number) => boolean) =>
  madeWhilePaused(store, transcriptRoundingMs(path));

/** A pause too knows what was said during it by its times. Call this before `path` is first read. */
export function carryPauses(store: Store, sessionId: string, path: string): void {
  if (transcriptRoundingMs(path) === 0 || pausesOf(store).length === 0) return;
  const others = new SessionRegistry(store)
    .files(sessionId)
    .filter((it) => it.stream === "" && it.path !== path);
  const paused = others.flatMap((other) => {
    const wasPaused = pausedIn(store, other.path);
    return entriesIn(other.path).filter(({ at }) => wasPaused(at));
  });
  const texts = new Set(paused.map(entryText));
  const copies = texts.size > 0 ? entriesIn(path).filter((it) => texts.has(entryText(it))) : [];
  addPausedTimes(
    store,
    copies.map(({ at }) => at),
  );
}

/** Deletes what was read from poorer copies. Call it in the transaction that stores the first part of `path`. */
export function removePoorerCopies(store: Store, sessionId: string, path: string): void {
  if (transcriptRank(path) === 0) return;
  const files = new SessionRegistry(store).files(sessionId);
  const richest = richestCopies(files);
  const poorer = files.filter((it) => it.cursor && !richest.includes(it));
  if (poorer.length > 0) carryTombstones(store, sessionId, poorer, path);
  for (const file of poorer) {
    store.run("DELETE FROM entries WHERE session_id = ? AND stream = ?", sessionId, file.stream);
    store.run("UPDATE transcripts SET cursor = NULL WHERE path = ?", file.path);
  }
}
