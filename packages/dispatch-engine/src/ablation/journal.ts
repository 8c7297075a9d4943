// Records an ablation's progress, so that the same command resumes where it stopped.
import type { Store } from "@lorepin/core-store";
import type { RunOutcome, RunTokens } from "../queue/report.ts";

export const CONDITIONS = ["baseline", "cache", "format", "clarity", "protocols", "all"] as const;
export type AblationCondition = (typeof CONDITIONS)[number];

/** One task, run once under one condition. */
export interface AblationTrial {
  condition: AblationCondition;
  /** The task's index in the file, from 0. */
  task: number;
  round: number;
  outcome: RunOutcome;
  /** Null if the task has no check. It is false if the run ended before the check. */
  passed: boolean | null;
  turns: number;
  tokens: RunTokens;
  costUsd: number | null;
  /** The time spent in the clarity pass, the model and the tools. */
  latencyMs: number;
  /** Which optimisations had an effect on it. */
  active: AblationCondition[];
}

export type TrialSlot = Pick<AblationTrial, "condition" | "task" | "round">;

export const keyOf = ({ condition, task, round }: TrialSlot): string =>
  `${condition}-${task + 1}-${round + 1}`;

interface AblationStart {
  startedAt: number;
  /** The commit and the brief are fixed at the start, so that the trials can be compared. */
  base: string | null;
  brief: string | null;
}

export class AblationJournal {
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

  /** Starts the ablation, or resumes it with the commit and the brief that it started with. */
  begin(base: string | null, brief: string): AblationStart {
    const sql = `INSERT INTO ablations (id, started_at, base, brief) VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET brief = coalesce(brief, excluded.brief) RETURNING started_at AS startedAt, base, brief`;
    return this.#store.all<AblationStart>(sql, this.id, Date.now(), base, brief)[0] as AblationStart;
  }

  charge(usd: number): void {
    this.#store.run("UPDATE ablations SET spent_usd = spent_usd + ? WHERE id = ?", usd, this.id);
  }

  add(trial: AblationTrial): void {
    const sql = "INSERT INTO ablation_trials VALUES (?, ?, ?)";
    this.#store.run(sql, this.id, keyOf(trial), JSON.stringify(trial));
  }

  trials(): AblationTrial[] {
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
