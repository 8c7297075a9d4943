// Scores files by git history. Commit subjects describe files in everyday words, and busy files are likelier targets.
import { rarity, termKey } from "@lorepin/core-store/internal";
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

/** `indexOf` has the place of each file's score. */
export function historySignals(
  indexOf: Map<string, number>,
  commits: IndexedCommit[],
  query: CodeQuery,
): HistorySignals {
  const commitCounts = new Map<string, number>();
  for (const { terms } of commits)
    for (const key of terms) commitCounts.set(key, (commitCounts.get(key) ?? 0) + 1);
  const rarityOf = (key: string): number => rarity(commitCounts.get(key) ?? 0, commits.length);
  const wanted = new Map(
    Array.from(query.terms, ([term, weight]) => [termKey(term), weight * rarityOf(termKey(term))]),
  );
  const similarityTo = cosineSimilarity(wanted, rarityOf);
  const zeros = (): Scores => new Float64Array(indexOf.size);
  const [signals, lengths] = [{ subjects: zeros(), similar: zeros(), churn: zeros() }, zeros()];
  const counts = new Map([...wanted.keys()].map((key) => [key, new Map<number, number>()]));
  let bestSimilarity = 0;
  commits.forEach(({ terms, paths }, age) => {
    const weight = 0.5 ** (age / HALF_LIFE) / paths.length ** 0.3;
    const shared = terms.filter((key) => wanted.has(key));
    const similarity = shared.length > 0 ? weight * similarityTo(terms) ** 2 : 0;
    bestSimilarity = Math.max(bestSimilarity, similarity);
    for (const path of paths) {
      const file = indexOf.get(path);
      if (file === undefined) continue;
      addTo(signals.churn, file, 1);
      addTo(lengths, file, weight * terms.length);
      if (similarity > 0) addTo(signals.similar, file, similarity);
      for (const key of shared) counts.get(key)?.set(file, (counts.get(key)?.get(file) ?? 0) + weight);
    }
  });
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
