// An editor keeps one conversation in several formats, and may write the one that holds the most last.

import { readTranscript, type TranscriptEntry } from "@lorepin/clients";
import { transcriptRank } from "@lorepin/clients/internal";
import type { Store } from "@lorepin/core-store";
import { ifExists } from "@lorepin/core-store/internal";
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
