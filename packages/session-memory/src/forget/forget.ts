// Takes a note or a session out of the store's rows. `Store.purge` then takes it out of the bytes.
import { basename } from "node:path";
import { clip, LorepinError, oneLine, type Project, type Store, TodoList } from "@lorepin/core-store";
import { type Note, textKey, wordsIn } from "../notes/note.ts";
import { NoteStore, type StoredNote } from "../notes/store.ts";
import { fileFor, removeNoteFile } from "../notes/team/write.ts";
import { UNNARRATED } from "../sessions/narratives.ts";
import { RecordStore, type SessionRecord } from "../sessions/records.ts";
import { addTombstone, forgetText, scrubbedJson, scrubber } from "./tombstones.ts";

/** Where a conversation's words end up, by table, as JSON. Other notes, todos and git's own words are left alone. */
const COPIES = {
  entries: "data",
  handoffs: "data",
  fixes: "data",
  records: "data",
  narrations: "data",
  transcripts: "cursor",
};

export type Target = { kind: "note"; id: string; note: StoredNote } | { kind: "session"; id: string };

/** A note, or a conversation by the start of its id. */
export function findTarget({ store, location }: Project, given: string): Target {
  const notes = new NoteStore(store, location.worktree).startingWith(given);
  const sql = `SELECT id FROM sessions WHERE instr(id, ?) = 1 LIMIT 2`;
  const targets: Target[] = [
    ...notes.map((note) => ({ kind: "note", id: note.id, note }) as const),
    ...store.all<{ id: string }>(sql, given).map(({ id }) => ({ kind: "session", id }) as const),
  ];
  const target =
    targets.find(({ id }) => id === given) ?? (targets.length === 1 && given.length >= 4 && targets[0]);
  if (target) return target;
  const problem = targets.length > 0 ? "Give more of the id than" : "No note and no conversation has the id";
  throw new LorepinError("NOT_FOUND", `${problem} ${clip(oneLine(given), 60)}.`, {
    hint: "`lorepin notes` lists notes, and `lorepin recall` names the conversation of each message.",
  });
}

function scrubCopies(store: Store): void {
  const scrub = scrubber(store);
  if (!scrub) return;
  const rewrite = (table: string, column: string, where: string, change: (value: string) => string): void => {
    const changed: [string, number][] = [];
    store.each<{ row: number; value: string }>(
      `SELECT rowid AS row, ${column} AS value FROM ${table} WHERE ${column} NOTNULL AND ${where}`,
      [],
      ({ row, value }) => {
        const now = change(value);
        if (now !== value) changed.push([now, row]);
      },
    );
    for (const values of changed) store.run(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`, ...values);
  };
  for (const [table, column] of Object.entries(COPIES))
    rewrite(table, column, "true", (value) => scrubbedJson(JSON.parse(value), scrub));
  rewrite("records", "message", "true", scrub);
  rewrite("events", "message", "source != 'git'", scrub);
  // A model may have put it into other words, and is asked again when a summary is next wanted.
  store.run("DELETE FROM narrations WHERE subject NOT LIKE 'handoff %'");
  store.run("UPDATE sessions SET revision = revision + 1");
}

export function forgetNote({ store, location }: Project, note: Note): void {
  store.transaction(() => {
    const sql = "DELETE FROM notes WHERE id = ? OR key = ? RETURNING data";
    const copies: Note[] = store
      .all<{ data: string }>(sql, note.id, textKey(note.text))
      .map(({ data }) => JSON.parse(data));
    for (const copy of copies) {
      addTombstone(store, "note", `${copy.id} ${textKey(copy.text)}`);
      // The name of its file holds its first words.
      forgetText(store, [...wordsIn(copy), basename(copy.file ?? fileFor(copy))]);
      store.run("DELETE FROM team_files WHERE id = ?", copy.id);
    }
    store.run("DELETE FROM sightings WHERE key NOT IN (SELECT key FROM anchors)");
    scrubCopies(store);
    if (note.file) removeNoteFile(location.root, note.file);
  });
}

/** What is left of a record without what its conversations said and did. */
function withoutConversation(record: SessionRecord, id: string): SessionRecord {
  const conversations = record.happened.conversations.filter(({ sessionId }) => sessionId !== id);
  const happened = { ...record.happened, conversations, files: [], otherBranches: [] };
  return { ...record, ...UNNARRATED, happened, unfinished: [], nextSteps: [], suggestedTodos: [] };
}

function forgetRecords(store: Store, id: string): void {
  const [records, todos] = [new RecordStore(store), new TodoList(store)];
  const suggested = new Set(todos.list({ source: "suggested" }).map((todo) => todo.id));
  for (const record of records.list({ limit: -1 })) {
    const isOwn = record.session?.id === id;
    if (!isOwn && !record.happened.conversations.some(({ sessionId }) => sessionId === id)) continue;
    for (const todo of record.suggestedTodos) if (suggested.delete(todo.id)) todos.remove(todo.id);
    records.update(withoutConversation(record, id));
    if (!isOwn) continue;
    store.run("DELETE FROM records WHERE id = ?", record.id);
    const sql =
      "DELETE FROM events WHERE type = 'goodbye' AND source = 'lorepin' AND abs(at - ?) < 2000 AND message = ?";
    store.run(sql, Date.parse(record.at), record.message || "Goodbye");
  }
}

/** Gives how many messages it had. */
export function forgetSession(store: Store, id: string): number {
  return store.transaction(() => {
    addTombstone(store, "session", id);
    const messages = store.run(
      "DELETE FROM entries WHERE session_id = ? AND kind IN ('prompt', 'reply')",
      id,
    );
    for (const table of ["entries", "handoffs", "fixes", "file_edits", "injections", "told"])
      store.run(`DELETE FROM ${table} WHERE session_id = ?`, id);
    store.run(
      "UPDATE transcripts SET session_id = NULL, stamp = NULL, cursor = NULL WHERE session_id = ?",
      id,
    );
    store.run("DELETE FROM sessions WHERE id = ?", id);
    store.run("DELETE FROM events WHERE source = 'hook' AND data ->> 'session' = ?", id);
    store.run("DELETE FROM narrations WHERE subject NOT LIKE 'handoff %' OR instr(subject, ?)", id);
    forgetRecords(store, id);
    return messages;
  });
}
