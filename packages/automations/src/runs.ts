// A run is queued in the transaction that marks its trigger as seen, so two processes cannot both queue it.

import { type ProjectEvent, redact, type SqlValue, type Store } from "@lorepin/core-store";
import { clipMiddle, DAY_MS, oneLine } from "@lorepin/core-store/internal";
import type { Automation } from "./config/shapes.ts";
import { automationsSchema } from "./schema.ts";

const MAX_OUTPUT = 10_000;
const MAX_RUNS_PER_AUTOMATION = 1000;

/** What triggered a run: an event from the log, or one made up for a schedule, a file change or a manual run. */
export type TriggerEvent = Pick<ProjectEvent, "type" | "message" | "at" | "branch" | "data"> & {
  id?: string;
  files?: string[];
};

/** An "interrupted" run is not repeated. A "capped" run was not started, since too many automations in a row led to it. */
export type AutomationOutcome =
  "queued" | "running" | "ok" | "failed" | "timed_out" | "interrupted" | "capped";

/** One run of an automation, from the moment that it is queued. */
export interface AutomationRun {
  id: number;
  automation: string;
  outcome: AutomationOutcome;
  event: TriggerEvent;
  /** How many automations led to it. */
  chain: number;
  startedAt: string | null;
  endedAt: string | null;
  /** The task that it queued. */
  dispatch: string | null;
  output: string;
}

export type RunResult = Pick<AutomationRun, "outcome" | "output"> & { dispatch?: string };

type AutomationRunRow = Omit<AutomationRun, "event" | "startedAt" | "endedAt"> & {
  event: string;
  started: number | null;
  ended: number | null;
};

export const triggerEvent = (
  type: string,
  message: string,
  more: Partial<TriggerEvent> = {},
): TriggerEvent => ({
  type,
  message,
  at: new Date().toISOString(),
  branch: null,
  data: {},
  ...more,
});

/** Joins the lines of an output into one line of at most `size` characters. */
export const outputGist = (output: string, size: number): string =>
  clipMiddle(output.split("\n").map(oneLine).filter(Boolean).join(" | "), size);

export class RunQueue {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(automationsSchema);
    this.#store = store;
  }

  queue({ id, action }: Automation, event: TriggerEvent, chain = 0): number {
    const sql =
      "INSERT INTO automation_runs (automation, action, outcome, chain, event) VALUES (?, ?, 'queued', ?, ?) RETURNING id";
    return this.#store.all<{ id: number }>(sql, id, action.type, chain, JSON.stringify(event))[0]?.id ?? 0;
  }

  /** Returns the automation's oldest run that is queued, or running. */
  oldest(automation: string, outcome: "queued" | "running"): AutomationRun | undefined {
    const from =
      "INDEXED BY automation_runs_open WHERE ended_at ISNULL AND outcome = ? AND automation = ? ORDER BY id LIMIT 1";
    return this.#select(from, outcome, automation)[0];
  }

  get(id: number): AutomationRun | undefined {
    return this.#select("WHERE id = ?", id)[0];
  }

  /** Returns the latest runs, newest first, without the queued ones. */
  latest(automation: string | undefined, limit: number, { onlyFailed = false } = {}): AutomationRun[] {
    const leftOut = onlyFailed ? "'queued', 'running', 'ok'" : "'queued'";
    const rest = `outcome NOT IN (${leftOut}) ORDER BY id DESC LIMIT ?`;
    if (automation === undefined) return this.#select(`WHERE ${rest}`, limit);
    return this.#select(`WHERE automation = ? AND ${rest}`, automation, limit);
  }

  /** Returns false if the run was dropped from the queue meanwhile. */
  start(id: number): boolean {
    const sql =
      "UPDATE automation_runs SET outcome = 'running', started_at = ? WHERE id = ? AND outcome = 'queued'";
    return this.#store.run(sql, Date.now(), id) === 1;
  }

  end(id: number, { outcome, output, dispatch }: RunResult): void {
    const sql = "UPDATE automation_runs SET outcome = ?, output = ?, dispatch = ?, ended_at = ? WHERE id = ?";
    this.#store.run(sql, outcome, clipMiddle(redact(output), MAX_OUTPUT), dispatch ?? null, Date.now(), id);
  }

  dropQueued(automation: string): void {
    const sql = "DELETE FROM automation_runs WHERE ended_at ISNULL AND outcome = 'queued' AND automation = ?";
    this.#store.run(sql, automation);
  }

  prune(automation: string, days: number): void {
    const sql = `DELETE FROM automation_runs WHERE automation = ?1 AND ended_at NOTNULL AND (ended_at < ?2
      OR id <= (SELECT id FROM automation_runs WHERE automation = ?1 ORDER BY id DESC LIMIT 1 OFFSET ${MAX_RUNS_PER_AUTOMATION}))`;
    this.#store.run(sql, automation, Date.now() - days * DAY_MS);
  }

  #select(rest: string, ...values: SqlValue[]): AutomationRun[] {
    const sql = `SELECT id, automation, outcome, chain, event, dispatch, output, started_at AS started, ended_at AS ended
      FROM automation_runs ${rest}`;
    const iso = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());
    return this.#store.all<AutomationRunRow>(sql, ...values).map(({ event, started, ended, ...row }) => ({
      ...row,
      event: JSON.parse(event),
      startedAt: iso(started),
      endedAt: iso(ended),
    }));
  }
}
