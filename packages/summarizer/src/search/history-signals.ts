// What git says: commit subjects describe files in the words that people use for them, and what changed often will again.

import { rarity, tally, termKey } from "@lorepin/core-store/words";
import type { Commit } from "../history/history.ts";
import type { Query } from "./query.ts";
import { addTo, type Scores, saturate, sum } from "./scores.ts";

/** In commits, since a quiet project's last ones are as current as a busy one's. */
const HALF_LIFE = 1000;
const SUBJECTS = { k1: 1.2, b: 0.4 };

export interface HistorySignals {
  /** All the subjects of a file's commits, taken as one text. */
  subjects: Scores;
  /** Single commits that read like the query. */
  similar: Scores;
  churn: Scores;
}

/** The cosine between the query and each subject. */
function likeness(
  wanted: Map<string, number>,
  rarityOf: (key: string) => number,
): (terms: string[]) => number {
  const size = Math.hypot(...wanted.values());
  return (terms) => {
    const shared = sum(terms.map((key) => (wanted.has(key) ? (wanted.get(key) ?? 0) * rarityOf(key) : 0)));
    return shared && shared / size / Math.hypot(...terms.map(rarityOf));
  };
}

export function historySignals(paths: string[], commits: Commit[], query: Query): HistorySignals {
  const places = new Map(paths.map((path, file) => [path, file]));
  const having = tally(commits.flatMap(({ terms }) => terms));
  const rarityOf = (key: string): number => rarity(having.get(key) ?? 0, commits.length);
  const wanted = new Map(
    Array.from(query.terms, ([term, weight]) => [termKey(term), weight * rarityOf(termKey(term))]),
  );
  const like = likeness(wanted, rarityOf);
  const zeros = (): Scores => new Float64Array(paths.length);
  const [signals, lengths] = [{ subjects: zeros(), similar: zeros(), churn: zeros() }, zeros()];
  const counts = new Map([...wanted.keys()].map((key) => [key, new Map<number, number>()]));
  for (const [age, { terms, paths: changed }] of commits.entries()) {
    const weight = 0.5 ** (age / HALF_LIFE) / changed.length ** 0.3;
    const similarity = like(terms);
    const shared = terms.flatMap((key) => counts.get(key) ?? []);
    for (const file of changed.flatMap((path) => places.get(path) ?? [])) {
      addTo(signals.churn, file, 1);
      addTo(lengths, file, weight * terms.length);
      if (similarity > 0) addTo(signals.similar, file, weight * similarity ** 2);
      for (const own of shared) own.set(file, (own.get(file) ?? 0) + weight);
    }
  }
  const average = sum(lengths) / lengths.filter(Boolean).length;
  for (const [key, own] of counts) {
    for (const [file, count] of own)
      addTo(
        signals.subjects,
        file,
        (wanted.get(key) ?? 0) * saturate(count, (lengths[file] ?? 0) / average, SUBJECTS),
      );
  }
  return { ...signals, churn: signals.churn.map(Math.log1p) };
}
