// A trigger becomes a queued run in the transaction that notes it as seen. So it gives one run, whoever looks.

import { type ProjectEvent, redact, type SqlValue, type Store } from "@lorepin/core-store";
import { clipMiddle, DAY_MS, oneLine } from "@lorepin/core-store/internal";
import type { Automation } from "./config/shapes.ts";
import { automationsSchema } from "./schema.ts";

const MAX_OUTPUT = 10_000;
const KEPT_FOR_EACH = 1000;

/** What set a run off: an event of the log, or one that a schedule, a file or a person stands for. */
export type Occurrence = Pick<ProjectEvent, "type" | "message" | "at" | "branch" | "data"> & {
  id?: string;
  files?: string[];
};

/** "interrupted" was cut off, and is not repeated. "capped" was not run, since too many automations in a row led to it. */
export type Outcome = "queued" | "running" | "ok" | "failed" | "timed_out" | "interrupted" | "capped";

export interface AutomationRun {
  id: number;
  automation: string;
  outcome: Outcome;
  event: Occurrence;
  /** How many automations led to it. */
  chain: number;
  startedAt: string | null;
  endedAt: string | null;
  /** The task that it queued. */
  dispatch: string | null;
  output: string;
}

export type Ending = Pick<AutomationRun, "outcome" | "output"> & { dispatch?: string };

type Row = Omit<AutomationRun, "event" | "startedAt" | "endedAt"> & {
  event: string;
  started: number | null;
  ended: number | null;
};

export const occurrence = (type: string, message: string, more: Partial<Occurrence> = {}): Occurrence => ({
  type,
  message,
  at: new Date().toISOString(),
  branch: null,
  data: {},
  ...more,
});

/** Its lines on one. */
export const outputGist = (output: string, size: number): string =>
  clipMiddle(output.split("\n").map(oneLine).filter(Boolean).join(" | "), size);

export class Runs {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(automationsSchema);
    this.#store = store;
  }

  queue({ id, action }: Automation, event: Occurrence, chain = 0): number {
    const sql =
      "INSERT INTO automation_runs (automation, action, outcome, chain, event) VALUES (?, ?, 'queued', ?, ?) RETURNING id";
    return this.#store.all<{ id: number }>(sql, id, action.type, chain, JSON.stringify(event))[0]?.id ?? 0;
  }

  /** The oldest with that outcome that has not ended. */
  open(automation: string, outcome: "queued" | "running"): AutomationRun | undefined {
    const from =
      "INDEXED BY automation_runs_open WHERE ended_at ISNULL AND outcome = ? AND automation = ? ORDER BY id LIMIT 1";
    return this.#select(from, outcome, automation)[0];
  }

  get(id: number): AutomationRun | undefined {
    return this.#select("WHERE id = ?", id)[0];
  }

  /** Newest first, without those that still wait. */
  latest(automation: string | undefined, limit: number): AutomationRun[] {
    const own = automation === undefined ? [] : [automation];
    return this.#select(
      `WHERE ${own.length > 0 ? "automation = ? AND" : ""} outcome != 'queued' ORDER BY id DESC LIMIT ?`,
      ...own,
      limit,
    );
  }

  /** False if it was dropped meanwhile. */
  start(id: number): boolean {
    const sql =
      "UPDATE automation_runs SET outcome = 'running', started_at = ? WHERE id = ? AND outcome = 'queued'";
    return this.#store.run(sql, Date.now(), id) === 1;
  }

  end(id: number, { outcome, output, dispatch }: Ending): void {
    const sql = "UPDATE automation_runs SET outcome = ?, output = ?, dispatch = ?, ended_at = ? WHERE id = ?";
    this.#store.run(sql, outcome, clipMiddle(redact(output), MAX_OUTPUT), dispatch ?? null, Date.now(), id);
  }

  dropQueued(automation: string): void {
    this.#store.run(
      "DELETE FROM automation_runs WHERE ended_at ISNULL AND outcome = 'queued' AND automation = ?",
      automation,
    );
  }

  prune(automation: string, days: number): void {
    const sql = `DELETE FROM automation_runs WHERE automation = ?1 AND ended_at NOTNULL AND (ended_at < ?2
      OR id <= (SELECT id FROM automation_runs WHERE automation = ?1 ORDER BY id DESC LIMIT 1 OFFSET ${KEPT_FOR_EACH}))`;
    this.#store.run(sql, automation, Date.now() - days * DAY_MS);
  }

  #select(rest: string, ...values: SqlValue[]): AutomationRun[] {
    const sql = `SELECT id, automation, outcome, chain, event, dispatch, output, started_at AS started, ended_at AS ended
      FROM automation_runs ${rest}`;
    const iso = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());
    return this.#store.all<Row>(sql, ...values).map(({ event, started, ended, ...row }) => ({
      ...row,
      event: JSON.parse(event),
      startedAt: iso(started),
      endedAt: iso(ended),
    }));
  }
}
