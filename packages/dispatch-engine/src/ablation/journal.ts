// What an ablation has done so far, so that the same command goes on where it stopped.
import type { Store } from "@lorepin/core-store";
import type { Outcome, Tokens } from "../run/report.ts";

export const CONDITIONS = ["baseline", "cache", "format", "clarity", "protocols", "all"] as const;
export type Condition = (typeof CONDITIONS)[number];

/** One task, run once under one condition. */
export interface Trial {
  condition: Condition;
  /** Its place in the file, from 0. */
  task: number;
  round: number;
  outcome: Outcome;
  /** Null if it has no check. One that never got as far has not passed. */
  passed: boolean | null;
  turns: number;
  tokens: Tokens;
  costUsd: number | null;
  /** Of the clarity pass, the model and the tools. */
  latencyMs: number;
  /** Which optimisations had an effect on it. */
  active: Condition[];
}

export type Slot = Pick<Trial, "condition" | "task" | "round">;

export const keyOf = ({ condition, task, round }: Slot): string => `${condition}-${task + 1}-${round + 1}`;

interface Setting {
  startedAt: number;
  /** The commit and the brief stay those of its start, or the trials could not be compared. */
  base: string | null;
  brief: string | null;
}

export class Journal {
  readonly id: string;
  readonly #store: Store;

  constructor(store: Store, id: string) {
    this.#store = store;
    this.id = id;
  }

  /** Includes what was spent on trials that did not finish. */
  spentUsd(): number {
    const sql = "SELECT spent_usd AS usd FROM ablations WHERE id = ?";
    return this.#store.get<{ usd: number }>(sql, this.id)?.usd ?? 0;
  }

  /** What it has already stays. */
  begin(base: string | null, brief: string): Setting {
    const sql = `INSERT INTO ablations (id, started_at, base, brief) VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET brief = coalesce(brief, excluded.brief) RETURNING started_at AS startedAt, base, brief`;
    return this.#store.all<Setting>(sql, this.id, Date.now(), base, brief)[0] as Setting;
  }

  charge(usd: number): void {
    this.#store.run("UPDATE ablations SET spent_usd = spent_usd + ? WHERE id = ?", usd, this.id);
  }

  add(trial: Trial): void {
    const sql = "INSERT INTO ablation_trials VALUES (?, ?, ?)";
    this.#store.run(sql, this.id, keyOf(trial), JSON.stringify(trial));
  }

  trials(): Trial[] {
    const sql = "SELECT data FROM ablation_trials WHERE ablation = ? ORDER BY rowid";
    return this.#store.all<{ data: string }>(sql, this.id).map(({ data }) => JSON.parse(data));
  }

  reset(): void {
    this.#store.transaction(() => {
      this.#store.run("DELETE FROM ablation_trials WHERE ablation = ?", this.id);
      this.#store.run("DELETE FROM ablations WHERE id = ?", this.id);
    });
  }
}
