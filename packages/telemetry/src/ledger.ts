import { clip, LorepinError, redact, type Schema, type Store } from "@lorepin/core-store";

/** No prompt and no reply is kept here, only what they cost. */
const ledgerSchema: Schema = {
  owner: "telemetry",
  migrations: [
    `CREATE TABLE model_calls (
       id INTEGER PRIMARY KEY,
       at INTEGER NOT NULL,
       project TEXT,
       task TEXT NOT NULL,
       provider TEXT NOT NULL,
       model TEXT NOT NULL,
       outcome TEXT NOT NULL,
       reason TEXT,
       counted INTEGER NOT NULL,
       input_tokens INTEGER,
       output_tokens INTEGER,
       cache_read_tokens INTEGER,
       cache_write_tokens INTEGER,
       cost_usd REAL,
       latency_ms INTEGER
     ) STRICT;
     CREATE INDEX model_calls_by_time ON model_calls (at);`,
  ],
};

export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface CallStart {
  /** The project's root, if the call was for one. */
  project: string | null;
  /** What it was for, such as "status". */
  task: string;
  provider: string;
  model: string;
}

export interface CallEnd {
  /** "ok", or the kind of failure. */
  outcome: string;
  reason?: string;
  /** Missing if the call may have cost something and nobody said how much. */
  tokens?: Tokens;
  /** Only if the provider states it. */
  costUsd?: number;
  latencyMs: number;
}

export interface LedgerEntry extends CallStart {
  at: number;
  /** "running" until the call has ended. */
  outcome: string;
  reason: string | null;
  /** What counts against the budget: the tokens used, or the most that they can have been. */
  counted: number;
}

const startOfToday = (): number => new Date().setHours(0, 0, 0, 0);

/** One row for each model call. */
export class Ledger {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(ledgerSchema);
    this.#store = store;
  }

  /** Since local midnight. */
  tokensToday(): number {
    const sql = "SELECT total(counted) AS tokens FROM model_calls WHERE at >= ?";
    return this.#store.get<{ tokens: number }>(sql, startOfToday())?.tokens ?? 0;
  }

  /**
   * Sets the most that a call can use aside before it is made, so that neither parallel calls nor a killed one get
   * past the budget. Gives the id to finish it with.
   */
  begin({ project, task, provider, model }: CallStart, tokens: { atMost: number; daily: number }): number {
    return this.#store.transaction(() => {
      const used = this.tokensToday();
      if (used + tokens.atMost > tokens.daily) {
        const message = `The daily budget of ${tokens.daily} tokens does not cover this call (${used} used, up to ${tokens.atMost} needed).`;
        throw new LorepinError("OVER_BUDGET", message, {
          hint: "Wait for tomorrow, or raise llm.dailyTokens.",
        });
      }
      const sql = `INSERT INTO model_calls (at, project, task, provider, model, outcome, counted)
        VALUES (?, ?, ?, ?, ?, 'running', ?) RETURNING id`;
      const [row] = this.#store.all<{ id: number }>(
        sql,
        Date.now(),
        project,
        task,
        provider,
        model,
        tokens.atMost,
      );
      return row?.id ?? 0;
    });
  }

  finish(id: number, { outcome, reason, tokens, costUsd, latencyMs }: CallEnd): void {
    const counts = [tokens?.input, tokens?.output, tokens?.cacheRead, tokens?.cacheWrite].map(
      (it) => it ?? null,
    );
    this.#store.run(
      `UPDATE model_calls SET outcome = ?, reason = ?, counted = coalesce(?, counted), input_tokens = ?,
         output_tokens = ?, cache_read_tokens = ?, cache_write_tokens = ?, cost_usd = ?, latency_ms = ? WHERE id = ?`,
      outcome,
      reason ? clip(redact(reason), 500) : null,
      tokens ? tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite : null,
      ...counts,
      costUsd ?? null,
      Math.round(latencyMs),
      id,
    );
  }

  /** Newest first. */
  latest(limit: number): LedgerEntry[] {
    const sql =
      "SELECT at, project, task, provider, model, outcome, reason, counted FROM model_calls ORDER BY id DESC LIMIT ?";
    return this.#store.all(sql, limit);
  }
}
