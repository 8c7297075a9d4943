import { clip, oneLine, redact, type Store } from "@lorepin/core-store";
import type { Source } from "../indexing/sources.ts";
import { summarizerSchema } from "../schema.ts";

export const MAX_SUMMARY = 1000;
const MAX_POINTS = 6;
/** Other branches and worktrees have other texts at the same path. */
const KEPT_PER_PATH = 5;

export interface Summary {
  /** A model's id, "an agent" or "the user". */
  author: string;
  text: string;
  /** How the code works, or for prose, its topics. */
  points: string[];
}

type Row = { hash: string; author: string; text: string; points: string };

const tidy = (text: string, size: number): string => clip(oneLine(redact(text)), size);
const fromRow = ({ author, text, points }: Row): Summary => ({ author, text, points: JSON.parse(points) });

/** A summary is of one exact text, and is only ever found by that text's hash. So none can be stale. */
export class Summaries {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(summarizerSchema);
    this.#store = store;
  }

  of(hash: string): Summary | undefined {
    const row = this.#store.get<Row>("SELECT * FROM summaries WHERE hash = ?", hash);
    return row && fromRow(row);
  }

  /** By hash. */
  all(): Map<string, Summary> {
    return new Map(this.#store.all<Row>("SELECT * FROM summaries").map((row) => [row.hash, fromRow(row)]));
  }

  save({ path, hash }: Source, { author, text, points }: Summary): Summary {
    const summary = {
      author,
      text: tidy(text, MAX_SUMMARY),
      points: points
        .map((it) => tidy(it, 200))
        .filter(Boolean)
        .slice(0, MAX_POINTS),
    };
    this.#store.transaction(() => {
      const values = [hash, path, Date.now(), author, summary.text, JSON.stringify(summary.points)];
      this.#store.run("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?)", ...values);
      const older = "SELECT hash FROM summaries WHERE path = ? ORDER BY at DESC LIMIT -1 OFFSET ?";
      this.#store.run(`DELETE FROM summaries WHERE hash IN (${older})`, path, KEPT_PER_PATH);
    });
    return summary;
  }

  remove(hash: string): boolean {
    return this.#store.run("DELETE FROM summaries WHERE hash = ?", hash) > 0;
  }
}
