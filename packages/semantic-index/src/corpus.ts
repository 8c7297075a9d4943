// Types shared by search and the embedding index.

import type { Context } from "@lorepin/core-store";
import { extensionPoint } from "@lorepin/core-store";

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

/** A set of texts that a feature searches, and that `semantic index` embeds. */
export interface Collection {
  name: "memory" | "code";
  withCorpus<T>(context: Context, work: (corpus: Corpus) => Promise<T>): Promise<T>;
}

/** Where features add their collections. */
export const collections = extensionPoint<Collection>("semantic collection");
