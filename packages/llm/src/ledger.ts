import { type Env, LorepinError, redact, type Schema, type Store } from "@lorepin/core-store";
import { clip, correctFutureTimes, withUserStore } from "@lorepin/core-store/internal";
import type { CallTokens, CallUsage } from "./provider.ts";

/** No prompt and no reply is kept here, only what they cost. */
const ledgerSchema: Schema = {
  owner: "telemetry",
  migrations: [
    `CREATE TABLE model_calls (
       id INTEGER PRIMARY KEY,
       at INTEGER NOT NULL,
       project TEXT,
       project_id TEXT,
       task TEXT NOT NULL,
       task_type TEXT,
       run TEXT,
       provider TEXT NOT NULL,
       model TEXT NOT NULL,
       outcome TEXT NOT NULL,
       reason TEXT,
       counted INTEGER NOT NULL,
       counted_usd REAL NOT NULL DEFAULT 0,
       input_tokens INTEGER,
       output_tokens INTEGER,
       cache_read_tokens INTEGER,
       cache_write_tokens INTEGER,
       cost_usd REAL,
       latency_ms INTEGER
     ) STRICT;
     CREATE INDEX model_calls_by_time ON model_calls (at);
     CREATE TABLE run_phases (
       run TEXT NOT NULL,
       phase TEXT NOT NULL,
       latency_ms INTEGER NOT NULL,
       PRIMARY KEY (run, phase)
     ) STRICT;`,
  ],
};

/** What the ledger records when a call starts. */
export interface CallStart {
  /** The project's root, if the call was for one. */
  project: string | null;
  /** It stays the same when the project is moved. */
  projectId: string | null;
  /** What it was for, such as "status". */
  task: string;
  provider: string;
  model: string;
  /** The agent's run that it is part of, and the type of that run's task. */
  run?: string;
  taskType?: string;
}

/** What the ledger records when a call ends. */
export interface CallEnd extends CallUsage {
  /**
   * "ok", or the kind of failure. "reserved" keeps `countedUsd` set aside for calls that get rows of their own. It
   * lapses unless it is given again every few minutes, and never counts as spent.
   */
  outcome: string;
  reason?: string;
  /** What counts against the agents' budget from now on, in place of the reservation. */
  countedUsd?: number;
  latencyMs: number;
}

export interface LedgerEntry extends Omit<CallStart, "projectId"> {
  at: number;
  /** "running" until the call has ended. */
  outcome: string;
  reason: string | null;
  /** What counts against the budget: the tokens used, or the most that they can have been. */
  counted: number;
}

/** A finished call, for usage reports. */
export interface PastCall extends Omit<CallStart, "run" | "taskType">, CallTokens {
  at: number;
  taskType: string | null;
  outcome: string;
  /** 1 if the provider reported its tokens, and otherwise 0. */
  isMetered: number;
  costUsd: number | null;
  latencyMs: number | null;
}

/** A call that is older than this, and has not ended, was killed. */
const LONGEST_CALL_MS = 600_000;

const startOfToday = (): number => new Date().setHours(0, 0, 0, 0);
const today = (): [from: number, until: number] => [startOfToday(), new Date().setHours(24, 0, 0, 0)];

/** Records each model call and its cost, and enforces the daily budgets. */
export class Ledger {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(ledgerSchema);
    // Calls that a fast clock dated count for today's budget, and not also for the days that they are dated on.
    const times = { probes: ["SELECT max(at) FROM model_calls"], columns: { model_calls: ["at"] } };
    correctFutureTimes(store, [times], startOfToday());
    this.#store = store;
  }

  /** The tokens that count against the budget since local midnight. */
  tokensToday(): number {
    const sql = "SELECT total(counted) AS tokens FROM model_calls WHERE at >= ? AND at < ?";
    return this.#store.get<{ tokens: number }>(sql, ...today())?.tokens ?? 0;
  }

  /** What agents have spent since local midnight. A call that never ended counts with all that it reserved. */
  usdToday(): number {
    return this.#usd().spent;
  }

  /**
   * Reserves the most that a call can use before it is made, so that neither parallel calls nor a killed one get past
   * the budget. Returns the id to finish it with.
   */
  begin(call: CallStart, tokens: { atMost: number; daily: number }): number {
    return this.#store.transaction(() => {
      const used = this.tokensToday();
      if (used + tokens.atMost <= tokens.daily) return this.#insert(call, tokens.atMost, 0);
      const message = `The daily budget of ${tokens.daily} tokens does not cover this call (${used} used, up to ${tokens.atMost} needed).`;
      throw new LorepinError("OVER_BUDGET", message, {
        hint: "Wait for tomorrow, or raise llm.dailyTokens.",
      });
    });
  }

  /**
   * Like `begin`, for an agent's call. Agents have a budget in dollars, since most of their tokens are cheap cache
   * reads. Returns `undefined` if only the reservations of open calls are in the way.
   */
  beginInRun(call: CallStart & { run: string }, usd: { atMost: number; daily: number }): number | undefined {
    return this.#store.transaction(() => {
      const { spent: used, open } = this.#usd();
      if (usd.atMost === 0 || used + open + usd.atMost <= usd.daily) return this.#insert(call, 0, usd.atMost);
      if (used + usd.atMost <= usd.daily) return undefined;
      const sums = `$${used.toFixed(2)} used, up to $${usd.atMost.toFixed(2)} needed`;
      const message = `The daily budget of $${usd.daily} does not cover the next call (${sums}).`;
      throw new LorepinError("OVER_BUDGET", message, {
        hint: "Wait for tomorrow, or raise dispatch.dailyUsd.",
      });
    });
  }

  finish(id: number, { outcome, reason, tokens, costUsd, countedUsd, latencyMs }: CallEnd): void {
    const counts = [tokens?.input, tokens?.output, tokens?.cacheRead, tokens?.cacheWrite];
    this.#store.run(
      `UPDATE model_calls SET outcome = ?, reason = ?, counted = iif(run ISNULL, coalesce(?, counted), 0),
         counted_usd = coalesce(?, counted_usd), input_tokens = ?, output_tokens = ?, cache_read_tokens = ?,
         cache_write_tokens = ?, cost_usd = ?, latency_ms = ?, at = coalesce(?, at) WHERE id = ?`,
      outcome,
      reason ? clip(redact(reason), 500) : null,
      tokens ? tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite : null,
      countedUsd ?? null,
      ...counts.map((it) => it ?? null),
      costUsd ?? null,
      Math.round(latencyMs),
      outcome === "reserved" ? Date.now() : null,
      id,
    );
  }

  has({ at, run }: { at: number; run: string }): boolean {
    return this.#store.get("SELECT 1 FROM model_calls WHERE at = ? AND run = ?", at, run) !== undefined;
  }

  /** A call that another program made. It counts against no budget. */
  addPast(call: CallStart & CallEnd & { at: number; run: string }): void {
    const id = this.#insert(call, 0, 0);
    this.finish(id, call);
    this.#store.run("UPDATE model_calls SET at = ? WHERE id = ?", call.at, id);
  }

  /** Nothing waits any longer for a run that was killed. Its open calls stay counted, and its reservation is released. */
  abandon(run: string): void {
    const sql = `UPDATE model_calls SET outcome = 'abandoned', counted_usd = iif(outcome = 'reserved', 0, counted_usd)
      WHERE at >= ? AND run = ? AND outcome IN ('running', 'reserved')`;
    this.#store.run(sql, Date.now() - LONGEST_CALL_MS, run);
  }

  /** How long each phase of a run took, in milliseconds. */
  recordPhases(run: string, phases: Record<string, number>): void {
    const sql = "INSERT OR REPLACE INTO run_phases SELECT ?, key, round(value) FROM json_each(?)";
    this.#store.run(sql, run, JSON.stringify(phases));
  }

  /** Newest first. */
  latest(limit: number): LedgerEntry[] {
    const sql =
      "SELECT at, project, task, provider, model, outcome, reason, counted FROM model_calls ORDER BY id DESC LIMIT ?";
    return this.#store.all(sql, limit);
  }

  /** Visits the calls that are over, of one project or of all. */
  eachSince(since: number, projectId: string | null, visit: (call: PastCall) => void): void {
    const sql = `SELECT at, project, project_id AS projectId, task, task_type AS taskType, provider, model, outcome,
        input_tokens NOTNULL AS isMetered, ifnull(input_tokens, 0) AS input, ifnull(output_tokens, 0) AS output,
        ifnull(cache_read_tokens, 0) AS cacheRead, ifnull(cache_write_tokens, 0) AS cacheWrite,
        cost_usd AS costUsd, latency_ms AS latencyMs
      FROM model_calls WHERE at >= ?1 AND (?2 ISNULL OR project_id = ?2) AND (outcome != 'running' OR at < ?3)`;
    this.#store.each(sql, [since, projectId, Date.now() - LONGEST_CALL_MS], visit);
  }

  #usd(): { spent: number; open: number } {
    const sql = `SELECT total(counted_usd) FILTER (WHERE NOT is_open AND outcome != 'reserved') AS spent,
        total(counted_usd) FILTER (WHERE is_open) AS open
      FROM (SELECT counted_usd, outcome, outcome IN ('running', 'reserved') AND at > ? AS is_open
        FROM model_calls WHERE at >= ? AND at < ?)`;
    return this.#store.get(sql, Date.now() - LONGEST_CALL_MS, ...today()) ?? { spent: 0, open: 0 };
  }

  #insert(call: CallStart, tokens: number, usd: number): number {
    const { project, projectId, task, provider, model, run = null, taskType = null } = call;
    const sql = `INSERT INTO model_calls
      (at, project, project_id, task, provider, model, run, task_type, outcome, counted, counted_usd)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'running', ?, ?) RETURNING id`;
    const values = [Date.now(), project, projectId, task, provider, model, run, taskType, tokens, usd];
    return this.#store.all<{ id: number }>(sql, ...values)[0]?.id ?? 0;
  }
}

/** Runs `work` with the user's ledger. */
export const withLedger = <T>(env: Env, work: (ledger: Ledger) => T): T =>
  withUserStore(env, (store) => work(new Ledger(store)));
