// Scores files by git history. Commit subjects describe files in everyday words, and busy files are likelier targets.
import { rarity, tally, termKey } from "@lorepin/core-store/internal";
import type { IndexedCommit } from "../history/commits.ts";
import type { CodeQuery } from "./query.ts";
import { addTo, type Scores, saturate, sum } from "./scores.ts";

/** Age is counted in commits, not days, so that a quiet project's history does not fade. */
const HALF_LIFE = 1000;
const SUBJECTS = { k1: 1.2, b: 0.4 };

export interface HistorySignals {
  /** How well the subjects of a file's commits, taken as one text, match the query. */
  subjects: Scores;
  /** How similar the file's individual commits are to the query. */
  similar: Scores;
  churn: Scores;
  /** The most that one commit added to `similar`. */
  bestSimilarity: number;
}

function cosineSimilarity(
  wanted: Map<string, number>,
  rarityOf: (key: string) => number,
): (terms: string[]) => number {
  const size = Math.hypot(...wanted.values());
  return (terms) => {
    const shared = sum(terms.map((key) => (wanted.has(key) ? (wanted.get(key) ?? 0) * rarityOf(key) : 0)));
    return shared && shared / size / Math.hypot(...terms.map(rarityOf));
  };
}

export function historySignals(paths: string[], commits: IndexedCommit[], query: CodeQuery): HistorySignals {
  const fileIndexes = new Map(paths.map((path, file) => [path, file]));
  const commitCounts = tally(commits.flatMap(({ terms }) => terms));
  const rarityOf = (key: string): number => rarity(commitCounts.get(key) ?? 0, commits.length);
  const wanted = new Map(
    Array.from(query.terms, ([term, weight]) => [termKey(term), weight * rarityOf(termKey(term))]),
  );
  const similarityTo = cosineSimilarity(wanted, rarityOf);
  const zeros = (): Scores => new Float64Array(paths.length);
  const [signals, lengths] = [{ subjects: zeros(), similar: zeros(), churn: zeros() }, zeros()];
  const counts = new Map([...wanted.keys()].map((key) => [key, new Map<number, number>()]));
  let bestSimilarity = 0;
  for (const [age, { terms, paths: changed }] of commits.entries()) {
    const weight = 0.5 ** (age / HALF_LIFE) / changed.length ** 0.3;
    const similarity = similarityTo(terms);
    bestSimilarity = Math.max(bestSimilarity, weight * similarity ** 2);
    const shared = terms.flatMap((key) => counts.get(key) ?? []);
    for (const file of changed.flatMap((path) => fileIndexes.get(path) ?? [])) {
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
  return { ...signals, churn: signals.churn.map(Math.log1p), bestSimilarity };
}
