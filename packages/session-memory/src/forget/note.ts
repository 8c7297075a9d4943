// Takes a note out of the store's rows, with the copies of its words.

import { basename } from "node:path";
import type { Project, Store } from "@lorepin/core-store";
import { EventLog } from "@lorepin/core-store";
import { hashText, positionsOf } from "../marks.ts";
import { type Note, textKey, wordsIn } from "../notes/note.ts";
import { fileFor, removeNoteFile, requireCheckedOut } from "../notes/team/write.ts";
import {
  addTombstone,
  folded,
  forgetText,
  isProse,
  isSentence,
  MARK,
  type Scrub,
  SENTENCE,
  scrubbedJson,
  scrubber,
} from "./tombstones.ts";

/** Hand-offs and events hold pieces of what was said. This takes out any of a sentence's length. */
function withoutPieces(texts: string[]): (text: string) => string {
  const pieces = new Set(
    texts
      .map(folded)
      .flatMap((text) =>
        Array.from({ length: text.length - SENTENCE + 1 }, (_, at) => text.slice(at, at + SENTENCE)),
      )
      .filter(isSentence),
  );
  const hashes = new Set(Array.from(pieces, hashText));
  return (text) => {
    const plain = folded(text);
    let [result, position] = ["", -1];
    for (const [start] of positionsOf(plain, SENTENCE, (hash) => hashes.has(hash))) {
      if (!pieces.has(plain.slice(start, start + SENTENCE))) continue;
      if (start > position) result += text.slice(Math.max(0, position), start) + MARK;
      position = start + SENTENCE;
    }
    return result + text.slice(Math.max(0, position));
  };
}

/** Gives how many rows it changed. */
function rewrite(
  store: Store,
  { table, column }: { table: string; column: string },
  change: (value: string) => string,
): number {
  const changed: [string, number][] = [];
  const sql = `SELECT rowid AS row, ${column} AS value FROM ${table} WHERE ${column} NOTNULL`;
  store.each<{ row: number; value: string }>(sql, [], ({ row, value }) => {
    const now = change(value);
    if (now !== value) changed.push([now, row]);
  });
  for (const values of changed) store.run(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`, ...values);
  return changed.length;
}

/** Wherever a conversation's words end up; other notes, todos and git's own words are left alone. Gives how many entries had them. */
function scrubCopies(store: Store, scrub: Scrub): number {
  const inJson = (value: string): string => scrubbedJson(JSON.parse(value), scrub);
  const inText = (value: string): string => scrub(value, "message");
  for (const table of ["handoffs", "fixes", "records", "narrations"])
    rewrite(store, { table, column: "data" }, inJson);
  rewrite(store, { table: "transcripts", column: "cursor" }, inJson);
  rewrite(store, { table: "records", column: "message" }, inText);
  new EventLog(store).scrub(inText);
  // A model may have put it into other words, and is asked again when a summary is next wanted.
  store.run("DELETE FROM narrations WHERE subject NOT LIKE 'handoff %'");
  store.run("UPDATE sessions SET revision = revision + 1");
  return rewrite(store, { table: "entries", column: "data" }, inJson);
}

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
    const scrub = withoutWordsOf(store, copies);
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

/** For a store that has been told of another's tombstones. A note that says the same anew, under another id, stays. */
export function dropForgottenNotes(store: Store): void {
  const sql = "DELETE FROM notes WHERE id IN (SELECT key FROM forgotten WHERE kind = 'note') RETURNING data";
  const notes: Note[] = store.all<{ data: string }>(sql).map(({ data }) => JSON.parse(data));
  store.run("DELETE FROM wordings WHERE note_id IN (SELECT key FROM forgotten WHERE kind = 'note')");
  store.run("DELETE FROM sightings WHERE key NOT IN (SELECT key FROM anchors)");
  for (const note of notes) store.run("DELETE FROM team_files WHERE id = ?", note.id);
  scrubCopies(store, withoutWordsOf(store, notes));
}

function withoutWordsOf(store: Store, notes: Note[]): Scrub {
  const [scrub, cut] = [scrubber(store), withoutPieces(notes.flatMap(wordsIn))];
  return (text, field) => {
    const scrubbed = scrub?.(text, field) ?? text;
    return isProse(text, field) ? cut(scrubbed) : scrubbed;
  };
}
