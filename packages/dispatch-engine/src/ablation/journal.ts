// What an ablation has done so far, so that the same command goes on where it stopped.
import type { Store } from "@lorepin/core-store";
import type { Outcome, Tokens } from "../run/report.ts";
import { dispatchSchema } from "../schema.ts";
import type { Condition } from "./conditions.ts";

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
  /** With what was spent on trials that did not finish. */
  spentUsd: number;
}

export class Journal {
  readonly id: string;
  readonly #store: Store;

  constructor(store: Store, id: string) {
    store.use(dispatchSchema);
    this.#store = store;
    this.id = id;
  }

  setting(): Setting | undefined {
    return this.#store.get(
      "SELECT started_at AS startedAt, base, brief, spent_usd AS spentUsd FROM ablations WHERE id = ?",
      this.id,
    );
  }

  /** What it has already stays. */
  begin(base: string | null, brief: string): Setting {
    const sql = `INSERT INTO ablations (id, started_at, base, brief) VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET brief = coalesce(brief, excluded.brief)`;
    this.#store.run(sql, this.id, Date.now(), base, brief);
    return this.setting() as Setting;
  }

  charge(usd: number): void {
    this.#store.run("UPDATE ablations SET spent_usd = spent_usd + ? WHERE id = ?", usd, this.id);
  }

  add(trial: Trial): void {
    this.#store.run(
      "INSERT INTO ablation_trials VALUES (?, ?, ?)",
      this.id,
      keyOf(trial),
      JSON.stringify(trial),
    );
  }

  trials(): Trial[] {
    const rows = this.#store.all<{ data: string }>(
      "SELECT data FROM ablation_trials WHERE ablation = ? ORDER BY rowid",
      this.id,
    );
    return rows.map(({ data }) => JSON.parse(data));
  }

  reset(): void {
    this.#store.transaction(() => {
      this.#store.run("DELETE FROM ablation_trials WHERE ablation = ?", this.id);
      this.#store.run("DELETE FROM ablations WHERE id = ?", this.id);
    });
  }
}
