import { EventLog, refusal, type Store } from "@lorepin/core-store";
import { dispatchSchema } from "../schema.ts";
import { selectRuns } from "./rows.ts";

const BLANKED = "[taken out when something was forgotten]";

/**
 * Briefs and recalled texts are cut from memory in too many ways to be searched for one thing, so all of them go.
 * `scrub` takes the forgotten words out of what the agents said themselves.
 */
export function forgetInRuns(store: Store, scrub: (text: string) => string): void {
  store.use(dispatchSchema);
  const rewrite = (select: string, update: string): void => {
    const changed: [string, number][] = [];
    store.each<{ row: number; text: string }>(select, [], ({ row, text }) => {
      const now = scrub(text);
      if (now !== text) changed.push([now, row]);
    });
    for (const values of changed) store.run(update, ...values);
  };
  store.transaction(() => {
    store.run(
      "UPDATE dispatch_steps SET text = ? WHERE kind = 'brief' OR (kind = 'result' AND tool = 'recall')",
      BLANKED,
    );
    store.run("UPDATE ablations SET brief = NULL");
    rewrite(
      "SELECT seq AS row, text FROM dispatch_steps",
      "UPDATE dispatch_steps SET text = ? WHERE seq = ?",
    );
    rewrite(
      "SELECT rowid AS row, report ->> 'answer' AS text FROM dispatch_runs",
      "UPDATE dispatch_runs SET report = json_set(report, '$.answer', ?) WHERE rowid = ?",
    );
  });
}

export interface Forgettable {
  kind: "task" | "protocol";
  id: string;
  text: string;
}

export function tasksAndProtocols(store: Store): Forgettable[] {
  store.use(dispatchSchema);
  return store.all(`SELECT 'task' AS kind, id, concat_ws(char(10), title, nullif(details ->> 'body', '')) AS text
    FROM dispatches UNION ALL SELECT 'protocol', id, text FROM protocols`);
}

/** A task's branch and worktree must not be left with nothing that knows of them. */
export function refuseIfTaskInUse(store: Store, id: string): void {
  if (selectRuns(store, "dispatch = ? AND (ended_at ISNULL OR review = 'open')", id).length === 0) return;
  throw refusal(
    `Task ${id} is running or has changes to review.`,
    "Cancel it, or apply or discard them, first.",
  );
}

/** Deletes those that are forgotten, with their runs and events, and gives their texts. */
export function dropTasksAndProtocols(
  store: Store,
  isForgotten: (kind: Forgettable["kind"], id: string) => boolean,
): string[] {
  const statements = {
    task: [
      "DELETE FROM dispatch_steps WHERE run IN (SELECT id FROM dispatch_runs WHERE dispatch = ?)",
      "DELETE FROM dispatch_runs WHERE dispatch = ?",
      "DELETE FROM dispatches WHERE id = ?",
    ],
    protocol: [
      "DELETE FROM protocol_scopes WHERE protocol = ?",
      "DELETE FROM protocol_uses WHERE protocol = ?",
      "DELETE FROM protocols WHERE id = ?",
    ],
  };
  const forgotten = tasksAndProtocols(store).filter(({ kind, id }) => isForgotten(kind, id));
  for (const { kind, id } of forgotten) {
    for (const sql of statements[kind]) store.run(sql, id);
    if (kind === "task") new EventLog(store).erase("lorepin", "dispatch", id);
  }
  return forgotten.map(({ text }) => text);
}
