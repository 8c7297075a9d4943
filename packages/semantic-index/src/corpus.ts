// Types shared by search and the embedding index.

import { type Context, extensionPoint } from "@lorepin/core-store";

/** Texts to embed. Each has a key of letters and digits, which depends only on the text. */
export interface Corpus {
  /** Changes whenever the keys change. */
  stamp: string;
  /** Returns the keys, in the order in which to embed them. */
  keys(): string[];
  textOf(key: string): string;
}

/** Finds the texts that are nearest to a query, and returns their cosine similarity by key. */
export type NearestSearch = (
  query: string,
  corpus: Corpus,
  options: { limit: number; among?: string[] },
) => Promise<Map<string, number>>;

/** A set of texts that a feature searches, and that `semantic index` embeds. */
export interface EmbeddingCollection {
  name: "memory" | "code";
  withCorpus<T>(context: Context, work: (corpus: Corpus) => Promise<T>): Promise<T>;
}

/** Where features add their collections. */
export const embeddingCollections = extensionPoint<EmbeddingCollection>("semantic collection");
