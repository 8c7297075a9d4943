import { sum } from "./scores.ts";

/** Each signal runs from 0 to about 1. docs/benchmarks.md says how the weights were chosen. */
const SIGNALS = {
  // From the index and the query
  text: 1.2,
  names: 0.1,
  path: 0.9,
  scope: 1.5,
  definition: 1,
  mention: 7,
  summary: 5,
  // From an embedding model, if the user has one
  meaning: 1.1,
  // From git
  subjects: 1.4,
  similar: 1.1,
  closest: 0.8,
  churn: 0.5,
  // From reading the file
  window: 1.2,
  passage: 1,
  function: 2.5,
  symbol: 1.1,
  pairs: 0.7,
  purpose: 0.7,
  literal: 3,
  // From the other files that match
  imported: 1.1,
  tested: 0.8,
};

/** The signals that rank a function, or another passage, among those of all found files. */
const MATCH_SIGNALS = {
  file: 5,
  role: 4,
  text: 4.5,
  name: 1,
  named: 1.8,
  pairs: 0.6,
  body: 3,
  size: 3.5,
  literal: 4,
  trace: 12,
};

/** The weights that search ranks with. The ranking takes them as an argument, so that others can be tried. */
export const SEARCH_WEIGHTS = { files: SIGNALS, matches: MATCH_SIGNALS };

export type SearchWeights = typeof SEARCH_WEIGHTS;
export type Signal = keyof typeof SIGNALS;

export interface RankedFile {
  /** The file's index in `CodeMap.files`. */
  file: number;
  path: string;
  /** The weight of the file's role. */
  role: number;
  signals: Partial<Record<Signal, number>>;
}

/** Returns the function that scores a file by these weights. */
export function fileScorer({ files }: SearchWeights): (file: RankedFile) => number {
  return ({ signals, role }) =>
    role * sum(Object.entries(signals).map(([name, value]) => files[name as Signal] * value));
}

export function bestFirst<T extends RankedFile>(candidates: T[], score: (candidate: T) => number): T[] {
  return candidates
    .map((candidate) => ({ candidate, score: score(candidate) }))
    .sort((a, b) => b.score - a.score || a.candidate.file - b.candidate.file)
    .map(({ candidate }) => candidate);
}
