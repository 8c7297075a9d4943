import { redact, type Store } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import type { SourceFile } from "../indexing/sources.ts";
import { summarizerSchema } from "../schema.ts";

export const MAX_SUMMARY = 1000;
const MAX_POINTS = 6;
/** Several summaries are kept for a path, because each branch may have its own version of the file. */
const KEPT_PER_PATH = 5;

export interface FileSummary {
  /** A model's id, "an agent" or "the user". */
  author: string;
  text: string;
  /** How the code works, or for prose, its topics. */
  points: string[];
}

type Row = { hash: string; author: string; text: string; points: string };

const sanitize = (text: string, size: number): string => clip(oneLine(redact(text)), size);
const fromRow = ({ author, text, points }: Row): FileSummary => ({
  author,
  text,
  points: JSON.parse(points),
});

/** Stores file summaries by the hash of the file's text, so a changed file never gets a stale summary. */
export class Summaries {
  readonly #store: Store;

  constructor(store: Store) {
    store.use(summarizerSchema);
    this.#store = store;
  }

  of(hash: string): FileSummary | undefined {
    const row = this.#store.get<Row>("SELECT * FROM summaries WHERE hash = ?", hash);
    return row && fromRow(row);
  }

  all(): Map<string, FileSummary> {
    return new Map(this.#store.all<Row>("SELECT * FROM summaries").map((row) => [row.hash, fromRow(row)]));
  }

  save({ path, hash }: SourceFile, { author, text, points }: FileSummary): FileSummary {
    const summary = {
      author,
      text: sanitize(text, MAX_SUMMARY),
      points: points
        .map((it) => sanitize(it, 200))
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
