// The summary of the queue for the brief and the status. Hooks load this file.
import type { Store } from "@lorepin/core-store";
import { dispatchSchema } from "../schema.ts";
import { selectTasks } from "./rows.ts";
import type { Task, TaskRun } from "./task.ts";

/** The state of the queue, as the brief and the status show it. */
export interface QueueSummary {
  /** Newest first. */
  finished: (Task & { run: TaskRun })[];
  /** How many have finished, without the limit. */
  finishedCount: number;
  /** How many tasks have changes that wait for a review. */
  toReview: number;
  pending: number;
  running: number;
}

/** Summarises the queue. It lists the tasks that ended after `since`, and with `withUnreviewed` older unreviewed ones. */
export function summarizeQueue(
  store: Store,
  options: { since: number; withUnreviewed: boolean; limit: number },
): QueueSummary {
  store.use(dispatchSchema);
  const count = (where: string, ...values: number[]): number =>
    store.get<{ count: number }>(`SELECT count(*) AS count FROM dispatches WHERE ${where}`, ...values)
      ?.count ?? 0;
  const ended = `+status IN ('completed', 'failed') AND id IN (SELECT dispatch FROM dispatch_runs WHERE ended_at > ?
    UNION SELECT dispatch FROM dispatch_runs WHERE review = 'open' AND ?)`;
  const values = [options.since, Number(options.withUnreviewed)];
  const running = count(
    "id IN (SELECT dispatch FROM dispatch_runs WHERE ended_at ISNULL AND lease_until > ?)",
    Date.now(),
  );
  const newest = `${ended} ORDER BY updated_at DESC, seq DESC LIMIT ?`;
  return {
    finished: selectTasks(store, newest, ...values, options.limit) as QueueSummary["finished"],
    finishedCount: count(ended, ...values),
    toReview: count("id IN (SELECT dispatch FROM dispatch_runs WHERE review = 'open')"),
    pending: count("status IN ('pending', 'running')") - running,
    running,
  };
}
