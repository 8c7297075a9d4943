// Deletes a conversation from the store, with everything that was derived from it.

import type { TranscriptEntry } from "@lorepin/clients";
import { EventLog, type Store } from "@lorepin/core-store";
import { FORGOTTEN_MARK, isSentence, scrubber } from "@lorepin/core-store/internal";
import { forksOf } from "../sessions/links.ts";
import { CopyFinder, entriesOf, forgetEntries } from "./copies.ts";
import { removeFromRecords } from "./records.ts";

/** Deletes what was made from a session's entries, or quotes them. Without `lost`, all of them go. */
function removeDerived(store: Store, id: string, lost?: TranscriptEntry[]): void {
  removeFromRecords(store, id, lost);
  for (const table of ["handoffs", "fixes", "file_edits", "bookmarks"])
    store.run(`DELETE FROM ${table} WHERE session_id = ?`, id);
  // The event of its end quotes its goal.
  const events =
    "DELETE FROM events WHERE source = 'hook' AND data ->> 'session' = ? AND (? OR type = 'session_end')";
  store.run(events, id, Number(!lost));
  store.run("DELETE FROM narrations WHERE subject NOT LIKE 'handoff %' OR instr(subject, ?)", id);
}

/** A fork's hand-off is made from its parent's entries too. Returns the forks. */
function removeFromForks(store: Store, id: string, lost: TranscriptEntry[]): string[] {
  const forks = forksOf(store, id);
  for (const fork of forks) {
    removeDerived(store, fork, lost);
    store.run("UPDATE sessions SET stale = 1, revision = revision + 1 WHERE id = ?", fork);
  }
  return forks;
}

function removeSession(store: Store, id: string): void {
  forgetEntries(store, id, entriesOf(store, id));
  removeDerived(store, id);
  const records = store.all<{ id: string }>(
    "DELETE FROM records WHERE session ->> 'id' = ? RETURNING id",
    id,
  );
  for (const record of records) new EventLog(store).erase("lorepin", "record", record.id);
  for (const table of ["entries", "injections", "told", "token_uses", "hook_claims"])
    store.run(`DELETE FROM ${table} WHERE session_id = ?`, id);
  store.run("UPDATE transcripts SET session_id = NULL, stamp = NULL, cursor = NULL WHERE session_id = ?", id);
  store.run("DELETE FROM sessions WHERE id = ?", id);
}

/** Clears the task list and the proposed plan in a cursor if they may be forgotten, or a later read would store them. */
export function dropUnstoredTasks(store: Store, id: string): void {
  const sql = `UPDATE transcripts SET cursor = json_set(cursor, '$.state.tasks', json('[]')) WHERE session_id = ?1
    AND NOT EXISTS (SELECT 1 FROM entries WHERE session_id = ?1 AND kind = 'tasks')`;
  store.run(sql, id);
  const plan = `UPDATE transcripts SET cursor = json_remove(cursor, '$.state.plan') WHERE session_id = ?1
    AND NOT EXISTS (SELECT 1 FROM entries WHERE session_id = ?1 AND kind = 'prompt')`;
  store.run(plan, id);
}

/**
 * Deletes the sessions and the entries that have a tombstone. Returns the ids of all sessions that lost any; those that
 * still exist need their hand-offs made again. Also returns the texts of messages that were forgotten one by one.
 */
export function dropForgottenSessions(store: Store): { sessions: string[]; texts: string[] } {
  // The changes that another machine sends may have a record or an event of a session, without the session.
  const sql = `SELECT key AS id FROM forgotten WHERE kind = 'session' AND key IN (SELECT id FROM sessions
    UNION SELECT session ->> 'id' FROM records
    UNION SELECT value ->> 'sessionId' FROM records, json_each(data, '$.happened.conversations')
    UNION SELECT data ->> 'session' FROM events WHERE source = 'hook')`;
  const gone = store.all<{ id: string }>(sql).map(({ id }) => id);
  const forks = gone.flatMap((id) => removeFromForks(store, id, entriesOf(store, id)));
  for (const id of gone) removeSession(store, id);
  const copies = new CopyFinder(store).findAll();
  for (const [id, entries] of copies) {
    removeDerived(store, id, entries);
    forks.push(...removeFromForks(store, id, entries));
    for (const { row } of entries) store.run("DELETE FROM entries WHERE id = ?", row);
    dropUnstoredTasks(store, id);
    store.run("UPDATE sessions SET stale = 1, revision = revision + 1 WHERE id = ?", id);
  }
  const scrub = scrubber(store);
  const texts = [...copies.values()]
    .flat()
    .flatMap((entry) => ("text" in entry ? entry.text : []))
    .filter((text) => isSentence(text) && scrub?.(text, "text").includes(FORGOTTEN_MARK));
  return { sessions: [...new Set([...gone, ...copies.keys(), ...forks])], texts };
}
