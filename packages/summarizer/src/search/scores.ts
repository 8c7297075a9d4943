/** One score for each file, indexed like `CodeMap.files`. */
export type Scores = Float64Array;

/** The place of each path's score. */
export function placesOf(paths: string[]): Map<string, number> {
  const places = new Map<string, number>();
  for (let file = 0; file < paths.length; file++) places.set(paths[file] as string, file);
  return places;
}

export function addTo(scores: Scores, file: number, amount: number): void {
  scores[file] = (scores[file] ?? 0) + amount;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** BM25's curve: each further occurrence adds less, and less still in a long text. `length` is 1 for an average one. */
export const saturate = (count: number, length: number, { k1, b }: { k1: number; b: number }): number =>
  count / (count + k1 * (1 - b + b * length));

export const topWeights = (weights: Map<string, number>, count: number): Map<string, number> =>
  new Map([...weights].sort((a, b) => b[1] - a[1]).slice(0, count));

/** The highest value, or 0. Unlike `Math.max(...values)`, it takes a list of any length. */
export const maxOf = <T>(items: T[], value: (item: T) => number): number =>
  items.reduce((best, item) => Math.max(best, value(item)), 0);
