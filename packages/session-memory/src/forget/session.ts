// Takes a conversation out of the store's rows, with all that was made from it.
import { EventLog, oneLine, type Store, TodoList } from "@lorepin/core-store";
import type { Handoff } from "../handoff/handoff.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { UNNARRATED } from "../sessions/narratives.ts";
import { RecordStore, type SessionRecord } from "../sessions/records.ts";
import { CopyFinder, entriesOf, forgetEntries } from "./copies.ts";

/** Records shorten what they quote. */
const QUOTED = 40;

/** What a hand-off leaves open is passed on, and so stands in the records of later conversations too. */
function leftOpenBy(handoffs: Handoff[]): (text: string) => boolean {
  const starts = handoffs
    .flatMap(({ openTasks, failures, unfinished }) => [
      ...openTasks.map(({ text }) => text),
      ...failures.flatMap(({ command, excerpt, checks }) => [
        command,
        excerpt,
        ...checks.map(({ words }) => words),
      ]),
      ...unfinished,
    ])
    .map((text) => oneLine(text).slice(0, QUOTED))
    .filter(Boolean);
  return (text) => starts.some((start) => text.includes(start));
}

/** If the conversation was part of the record's own stretch, anything that it lists may come from there. */
function without(record: SessionRecord, id: string, isLeftOpen: (text: string) => boolean): SessionRecord {
  const conversations = record.happened.conversations.filter(({ sessionId }) => sessionId !== id);
  const wasPart = conversations.length < record.happened.conversations.length || record.session?.id === id;
  const stays = (text: string): boolean => !wasPart && !isLeftOpen(text);
  const unfinished = record.unfinished.filter(stays);
  return {
    ...record,
    ...((wasPart || unfinished.length < record.unfinished.length) && UNNARRATED),
    happened: wasPart ? { ...record.happened, conversations, files: [], otherBranches: [] } : record.happened,
    unfinished,
    nextSteps: record.nextSteps.filter(stays),
    suggestedTodos: record.suggestedTodos.filter(({ text }) => stays(text)),
  };
}

function removeFromRecords(store: Store, id: string, handoffs: Handoff[]): void {
  const [records, todos, isLeftOpen] = [new RecordStore(store), new TodoList(store), leftOpenBy(handoffs)];
  const suggested = new Set(todos.list({ source: "suggested" }).map((todo) => todo.id));
  const startedAt = Math.min(...handoffs.map((handoff) => handoff.startedAt));
  for (const record of records.list({ limit: -1 })) {
    const rest = without(record, id, Date.parse(record.at) >= startedAt ? isLeftOpen : () => false);
    for (const todo of record.suggestedTodos)
      if (!rest.suggestedTodos.includes(todo) && suggested.delete(todo.id)) todos.remove(todo.id);
    records.update(rest);
  }
}

/** Deletes all that was made from a session's entries, or quotes them. */
function removeDerived(store: Store, id: string): void {
  const handoffs = new HandoffStore(store).ofSession(id).map(({ handoff }) => handoff);
  removeFromRecords(store, id, handoffs);
  for (const table of ["handoffs", "fixes", "file_edits"])
    store.run(`DELETE FROM ${table} WHERE session_id = ?`, id);
  new EventLog(store).erase("hook", "session", id);
  store.run("DELETE FROM narrations WHERE subject NOT LIKE 'handoff %' OR instr(subject, ?)", id);
}

function removeSession(store: Store, id: string): void {
  forgetEntries(store, id, entriesOf(store, id));
  removeDerived(store, id);
  for (const record of store.all<{ id: string }>(
    "DELETE FROM records WHERE session ->> 'id' = ? RETURNING id",
    id,
  ))
    new EventLog(store).erase("lorepin", "record", record.id);
  for (const table of ["entries", "injections", "told", "token_uses", "hook_claims"])
    store.run(`DELETE FROM ${table} WHERE session_id = ?`, id);
  store.run("UPDATE transcripts SET session_id = NULL, stamp = NULL, cursor = NULL WHERE session_id = ?", id);
  store.run("DELETE FROM sessions WHERE id = ?", id);
}

/** A reader remembers the last task list, which would otherwise keep a forgotten one and tell it again. */
export function dropUnstoredTasks(store: Store, id: string): void {
  const sql = `UPDATE transcripts SET cursor = json_set(cursor, '$.state.tasks', json('[]')) WHERE session_id = ?1
    AND NOT EXISTS (SELECT 1 FROM entries WHERE session_id = ?1 AND kind = 'tasks')`;
  store.run(sql, id);
}

/**
 * Deletes the sessions and the entries that have a tombstone. Gives the ids of all sessions that lost any; those that
 * still exist need their hand-offs made again.
 */
export function dropForgottenSessions(store: Store): string[] {
  const sql = "SELECT id FROM sessions WHERE id IN (SELECT key FROM forgotten WHERE kind = 'session')";
  const gone = store.all<{ id: string }>(sql).map(({ id }) => id);
  for (const id of gone) removeSession(store, id);
  const copies = new CopyFinder(store).findAll();
  for (const [id, entries] of copies) {
    removeDerived(store, id);
    for (const { row } of entries) store.run("DELETE FROM entries WHERE id = ?", row);
    dropUnstoredTasks(store, id);
    store.run("UPDATE sessions SET stale = 1, revision = revision + 1 WHERE id = ?", id);
  }
  return [...gone, ...copies.keys()];
}
