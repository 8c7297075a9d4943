// Reads tasks and runs from the store's rows, and deletes them.
import type { SqlValue, Store } from "@lorepin/core-store";
import { PRIORITIES } from "@lorepin/project-state/internal";
import type { Task, TaskRun } from "./task.ts";

type TaskRow = Pick<Task, "id" | "title" | "status" | "agent" | "source" | "branch" | "machine"> & {
  priority: number;
  created: number;
  updated: number;
  details: string;
};

type RunRow = Pick<TaskRun, "id" | "attempt" | "holder" | "outcome" | "review"> & {
  started: number;
  ended: number | null;
  lease: number | null;
  report: string;
};

/** SQL that is true of the tasks that this store may run. */
export const IS_OWN = "(owner ISNULL OR owner = (SELECT id FROM identity))";

const iso = (at: number): string => new Date(at).toISOString();

/** `rest` is the SQL that follows WHERE. */
export function selectRuns(store: Store, rest: string, ...values: SqlValue[]): TaskRun[] {
  const sql = `SELECT id, attempt, holder, outcome, review, report, started_at AS started, ended_at AS ended,
    lease_until AS lease FROM dispatch_runs WHERE ${rest}`;
  return store.all<RunRow>(sql, ...values).map(({ report, started, ended, lease, ...row }) => ({
    ...JSON.parse(report),
    ...row,
    startedAt: iso(started),
    endedAt: ended && iso(ended),
    leaseUntil: lease && iso(lease),
  }));
}

export function selectTasks(store: Store, rest: string, ...values: SqlValue[]): Task[] {
  const sql = `SELECT id, title, status, priority, agent, source, branch, details, created_at AS created,
    updated_at AS updated, iif(${IS_OWN}, NULL, owner_host) AS machine FROM dispatches WHERE ${rest}`;
  const toReview =
    "SELECT attempt FROM dispatch_runs WHERE dispatch = ? AND review = 'open' ORDER BY attempt";
  return store.all<TaskRow>(sql, ...values).map(({ details, created, updated, ...row }) => ({
    ...row,
    priority: PRIORITIES[row.priority],
    ...JSON.parse(details),
    createdAt: iso(created),
    updatedAt: iso(updated),
    run: selectRuns(store, "dispatch = ? ORDER BY attempt DESC LIMIT 1", row.id)[0] ?? null,
    attemptsToReview: store.all<{ attempt: number }>(toReview, row.id).map(({ attempt }) => attempt),
  }));
}

/** Deletes a task with its runs and their transcripts. */
export function deleteTask(store: Store, id: string): void {
  store.run("DELETE FROM dispatch_steps WHERE run IN (SELECT id FROM dispatch_runs WHERE dispatch = ?)", id);
  store.run("DELETE FROM dispatch_runs WHERE dispatch = ?", id);
  store.run("DELETE FROM dispatches WHERE id = ?", id);
}
