// Keeps digests of every text that a note has had, so that forgetting the note also erases its earlier texts.

import type { Store } from "@lorepin/core-store";
import { tombstoneKeys } from "@lorepin/core-store/internal";
import { type Note, type NoteWords, noteWordsOf } from "./note.ts";

const keysOf = (words: NoteWords): string[] => tombstoneKeys(words.text, noteWordsOf(words));

/** Call this before a note is changed. */
export function recordTextHistory(store: Store, note: Note): void {
  for (const key of keysOf(note)) store.run("INSERT OR IGNORE INTO wordings VALUES (?, ?)", note.id, key);
}

export function forgetText(store: Store, note: Note): void {
  recordTextHistory(store, note);
  store.run("INSERT OR IGNORE INTO forgotten SELECT 'text', key FROM wordings WHERE note_id = ?", note.id);
  store.run("DELETE FROM wordings WHERE note_id = ?", note.id);
}

/** Removes the tombstones of a forgotten text that someone has remembered again. */
export function unforgetText(store: Store, words: NoteWords): void {
  const sql = "DELETE FROM forgotten WHERE kind = 'text' AND key IN (SELECT value FROM json_each(?))";
  store.run(sql, JSON.stringify(keysOf(words)));
}
