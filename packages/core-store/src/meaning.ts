// Between those who have texts to search and those who know what texts mean.

/** Texts, by a key of letters and digits that depends on nothing but the text. */
export interface Corpus {
  /** While it stays the same, so do the keys. */
  stamp: string;
  /** The most wanted first. */
  keys(): string[];
  textOf(key: string): string;
}

/** By key, the cosine between a query and each of the nearest texts. */
export type Nearest = (
  query: string,
  corpus: Corpus,
  options: { limit: number; among?: string[] },
) => Promise<Map<string, number>>;
