import type { Eraser } from "@lorepin/core-store";
import { dropForgottenRows } from "@lorepin/core-store/internal";

export const eraser: Eraser = {
  drop(store, { texts, eventMessages }) {
    // Setting the focus also logs an event with the same text, so forgetting that event deletes the focus.
    for (const text of eventMessages)
      store.run("DELETE FROM branch_texts WHERE kind = 'focus' AND text = ?", text);
    const todos = dropForgottenRows<{ text: string }>(store, "todos", "todo", "text");
    // A todo may have been reworded since it was finished, so its event can hold other words than its row.
    const sql = `DELETE FROM events WHERE type = 'todo_done' AND source = 'lorepin'
      AND data ->> 'id' IN (SELECT key FROM forgotten WHERE kind = 'todo') RETURNING message AS text`;
    for (const { text } of [...todos, ...store.all<{ text: string }>(sql)]) texts.push(text);
  },
};
