// The digests of all that a note has ever said, so that forgetting it reaches its earlier words too.

import type { Store } from "@lorepin/core-store";
import { tombstoneKeys } from "@lorepin/core-store/internal";
import type { Note, Words } from "./note.ts";
import { wordsIn } from "./note.ts";

const keysOf = (words: Words): string[] => tombstoneKeys(words.text, wordsIn(words));

/** Called before a note is changed, so that forgetting it later reaches its earlier words too. */
export function noteWording(store: Store, note: Note): void {
  for (const key of keysOf(note)) store.run("INSERT OR IGNORE INTO wordings VALUES (?, ?)", note.id, key);
}

export function forgetText(store: Store, note: Note): void {
  noteWording(store, note);
  store.run("INSERT OR IGNORE INTO forgotten SELECT 'text', key FROM wordings WHERE note_id = ?", note.id);
  store.run("DELETE FROM wordings WHERE note_id = ?", note.id);
}

/** For words that someone chooses to remember after all. */
export function unforgetText(store: Store, words: Words): void {
  const sql = "DELETE FROM forgotten WHERE kind = 'text' AND key IN (SELECT value FROM json_each(?))";
  store.run(sql, JSON.stringify(keysOf(words)));
}
