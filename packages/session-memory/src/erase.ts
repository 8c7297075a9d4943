import { type Eraser, EventLog, type Store } from "@lorepin/core-store";
import { dropForgottenRows, rewriteColumn, scrubbedJson } from "@lorepin/core-store/internal";
import { TodoList } from "@lorepin/project-state";
import { dropForgottenSessions } from "./forget/session.ts";
import { HandoffStore } from "./sessions/handoffs.ts";
import type { SessionRecord } from "./sessions/records.ts";
import { SessionRegistry } from "./sessions/registry.ts";

/** Deletes forgotten records with the todos that they suggested, which repeat their words. Promoted todos stay. */
function dropRecords(store: Store): string[] {
  const todos = new TodoList(store);
  return dropForgottenRows<{ data: string }>(store, "records", "record", "data").flatMap(({ data }) => {
    const { id, message, suggestedTodos }: SessionRecord = JSON.parse(data);
    new EventLog(store).erase("lorepin", "record", id);
    const suggested = todos
      .list({ source: "suggested" })
      .filter((it) => suggestedTodos.some(({ id }) => id === it.id));
    for (const todo of suggested) todos.remove(todo.id);
    return [...(message ? [message] : []), ...suggested.map(({ text }) => text)];
  });
}

export const eraser: Eraser = {
  drop(store, erasure) {
    const { sessions, texts } = dropForgottenSessions(store);
    for (const table of ["dropped_work", "uncommitted_work"])
      store.run(`DELETE FROM ${table} WHERE session_id NOT IN (SELECT id FROM sessions)`);
    if (sessions.length > 0) store.run("DELETE FROM open_work_answers");
    erasure.sessions = [...erasure.sessions, ...sessions];
    erasure.texts = [...erasure.texts, ...texts, ...dropRecords(store)];
  },
  /** Scrubs wherever a conversation's words end up. Other notes, todos and git's own words are left alone. */
  scrub(store, scrub, { sessions }) {
    const inJson = (value: string): string => scrubbedJson(JSON.parse(value), scrub);
    for (const table of ["handoffs", "fixes", "records", "narrations"])
      rewriteColumn(store, { table, column: "data" }, inJson);
    rewriteColumn(store, { table: "transcripts", column: "cursor" }, inJson);
    rewriteColumn(store, { table: "records", column: "message" }, (text) => scrub(text, "message"));
    for (const table of ["open_work_answers", "bookmarks"]) store.run(`DELETE FROM ${table}`);
    // A model may have paraphrased the text. Its summaries are made again when they are next needed.
    store.run("DELETE FROM narrations WHERE subject NOT LIKE 'handoff %'");
    store.run("UPDATE sessions SET revision = revision + 1");
    const count = rewriteColumn(store, { table: "entries", column: "data" }, inJson);
    for (const id of sessions) {
      const rest = new SessionRegistry(store).get(id);
      if (rest) new HandoffStore(store).rebuild(rest);
    }
    return count;
  },
};
