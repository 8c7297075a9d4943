// Takes todos, session records and events out of the store's rows.
import { EventLog, type Store, TodoList } from "@lorepin/core-store";
import type { SessionRecord } from "../sessions/records.ts";
import type { Kind } from "./tombstones.ts";

function drop<Row>(store: Store, table: string, kind: Kind, columns: string): Row[] {
  const sql = `DELETE FROM ${table} WHERE id IN (SELECT key FROM forgotten WHERE kind = ?) RETURNING ${columns}`;
  return store.all(sql, kind);
}

/** The todos that a record suggested repeat its words, unless the user has made them their own. */
function dropRecords(store: Store): string[] {
  const todos = new TodoList(store);
  return drop<{ data: string }>(store, "records", "record", "data").flatMap(({ data }) => {
    const { id, message, suggestedTodos }: SessionRecord = JSON.parse(data);
    new EventLog(store).erase("lorepin", "record", id);
    const suggested = todos
      .list({ source: "suggested" })
      .filter((it) => suggestedTodos.some(({ id }) => id === it.id));
    for (const todo of suggested) todos.remove(todo.id);
    return [...(message ? [message] : []), ...suggested.map(({ text }) => text)];
  });
}

/** Deletes those that have a tombstone, and gives their texts. */
export function dropForgottenRows(store: Store): string[] {
  const events = drop<{ text: string }>(store, "events", "event", "message AS text");
  // Setting the focus logs it in the same words.
  for (const { text } of events)
    store.run("DELETE FROM branch_texts WHERE kind = 'focus' AND text = ?", text);
  const todos = drop<{ text: string }>(store, "todos", "todo", "text");
  // A todo may have been reworded since it was finished.
  const finished = store.all<{
    text: string;
  }>(`DELETE FROM events WHERE type = 'todo_done' AND source = 'lorepin'
    AND data ->> 'id' IN (SELECT key FROM forgotten WHERE kind = 'todo') RETURNING message AS text`);
  return [...[...events, ...todos, ...finished].map(({ text }) => text), ...dropRecords(store)];
}
