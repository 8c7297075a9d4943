import { type Eraser, EventLog, type Store } from "@lorepin/core-store";
import { isForgotten, rewriteColumn } from "@lorepin/core-store/internal";
import { deleteTask } from "./queue/rows.ts";

const BLANKED = "[taken out when something was forgotten]";

/**
 * Briefs and recall results quote memory in too many forms to be searched for one text, so they are all blanked.
 * `scrub` removes the forgotten words from what the agents said themselves.
 */
function scrubRuns(store: Store, scrub: (text: string) => string): void {
  store.run(
    "UPDATE dispatch_steps SET text = ? WHERE kind = 'brief' OR (kind = 'result' AND tool = 'recall')",
    BLANKED,
  );
  store.run("UPDATE ablations SET brief = NULL");
  rewriteColumn(store, { table: "dispatch_steps", column: "text" }, scrub);
  rewriteColumn(store, { table: "dispatch_runs", column: "report" }, (json) => {
    const report = JSON.parse(json);
    return report.answer ? JSON.stringify({ ...report, answer: scrub(report.answer) }) : json;
  });
}

export function tasksAndProtocols(store: Store): { kind: "task" | "protocol"; id: string; text: string }[] {
  return store.all(`SELECT 'task' AS kind, id, concat_ws(char(10), title, nullif(details ->> 'body', '')) AS text
    FROM dispatches UNION ALL SELECT 'protocol', id, text FROM protocols`);
}

/** Deletes the forgotten tasks and protocols, with their runs and events, and returns their texts. */
function dropTasksAndProtocols(store: Store): string[] {
  const forgotten = tasksAndProtocols(store).filter(({ kind, id }) => isForgotten(store, kind, id));
  for (const { kind, id } of forgotten) {
    if (kind === "task") {
      deleteTask(store, id);
      new EventLog(store).erase("lorepin", "dispatch", id);
    } else {
      store.run("DELETE FROM protocol_scopes WHERE protocol = ?", id);
      store.run("DELETE FROM protocol_uses WHERE protocol = ?", id);
      store.run("DELETE FROM protocols WHERE id = ?", id);
    }
  }
  return forgotten.map(({ text }) => text);
}

export const eraser: Eraser = {
  drop: (store, { texts }) => void texts.push(...dropTasksAndProtocols(store)),
  scrub: (store, scrub) => void scrubRuns(store, (text) => scrub(text, "message")),
};
