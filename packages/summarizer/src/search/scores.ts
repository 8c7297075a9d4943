/** A number for some of a map's files, by their place in its list. */
export type Scores = Map<number, number>;

export const addTo = <Key>(scores: Map<Key, number>, key: Key, amount: number): unknown =>
  scores.set(key, (scores.get(key) ?? 0) + amount);

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** How much it says to find a term that `having` of `all` have. */
export const rarity = (having: number, all: number): number =>
  Math.log(1 + (Math.max(0, all - having) + 0.5) / (having + 0.5));

/** BM25's curve: each further occurrence adds less, and less still in a long text. `length` is 1 for an average one. */
export const saturate = (count: number, length: number, { k1, b }: { k1: number; b: number }): number =>
  count / (count + k1 * (1 - b + b * length));
