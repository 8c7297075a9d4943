// Takes a note out of the store's rows, with the copies of its words.

import { basename } from "node:path";
import type { Project, Store } from "@lorepin/core-store";
import { type Note, textKey, wordsIn } from "../notes/note.ts";
import { fileFor, removeNoteFile, requireCheckedOut } from "../notes/team/write.ts";
import { addTombstone, forgetText, MARK } from "./tombstones.ts";
import { scrubCopies, withoutWords } from "./words.ts";

/** Gives the number of places in conversations that had its words. */
export function forgetNote(project: Project, note: Note): number {
  const { store, location } = project;
  requireCheckedOut(project, note);
  return store.transaction(() => {
    const sql = "DELETE FROM notes WHERE id = ? OR key = ? RETURNING data";
    const copies: Note[] = store
      .all<{ data: string }>(sql, note.id, textKey(note.text))
      .map(({ data }) => JSON.parse(data));
    for (const copy of copies) {
      for (const key of [copy.id, `${copy.id} ${textKey(copy.text)}`]) addTombstone(store, "note", key);
      forgetText(store, copy);
      store.run("DELETE FROM team_files WHERE id = ?", copy.id);
    }
    store.run("DELETE FROM file_edits WHERE path = ?", note.file);
    store.run("DELETE FROM sightings WHERE key NOT IN (SELECT key FROM anchors)");
    const scrub = withoutWords(store, copies.flatMap(wordsIn));
    // The name of its file holds its first words.
    const name = basename(note.file ?? fileFor(note));
    const isOurName = name.includes(note.id);
    const count = scrubCopies(store, (text, field) => {
      const rest = scrub(text, field);
      return isOurName ? rest.replaceAll(name, MARK) : rest;
    });
    if (note.file) removeNoteFile(location.root, note.file);
    return count;
  });
}

/** Deletes the notes that have a tombstone, and gives their texts. One that says the same anew, under another id, stays. */
export function dropForgottenNotes(store: Store): string[] {
  const sql = "DELETE FROM notes WHERE id IN (SELECT key FROM forgotten WHERE kind = 'note') RETURNING data";
  const notes: Note[] = store.all<{ data: string }>(sql).map(({ data }) => JSON.parse(data));
  store.run("DELETE FROM wordings WHERE note_id IN (SELECT key FROM forgotten WHERE kind = 'note')");
  store.run("DELETE FROM sightings WHERE key NOT IN (SELECT key FROM anchors)");
  for (const note of notes) store.run("DELETE FROM team_files WHERE id = ?", note.id);
  return notes.flatMap(wordsIn);
}
