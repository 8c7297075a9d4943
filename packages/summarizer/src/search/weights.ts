import type { CodeQuery } from "./query.ts";
import { sum } from "./scores.ts";

/** Each signal runs from 0 to about 1. docs/benchmarks.md says how the weights were chosen. */
export const SIGNALS = {
  // From the index and the query
  text: 1.2,
  names: 0.3,
  path: 0.9,
  definition: 0.5,
  mention: 5,
  summary: 4,
  // From an embedding model, if the user has one
  meaning: 0.8,
  // From git
  subjects: 1.4,
  similar: 1.1,
  churn: 0.5,
  // From reading the file
  window: 1.2,
  passage: 1.5,
  symbol: 1.1,
  pairs: 0.7,
  purpose: 0.7,
  literal: 2.5,
};

/** A query that is only a name asks for that name's definition. */
const DEFINITION_BOOST = 3;

export type Signal = keyof typeof SIGNALS;

export interface RankedFile {
  /** The file's index in `CodeMap.files`. */
  file: number;
  path: string;
  /** The weight of the file's role. */
  role: number;
  signals: Partial<Record<Signal, number>>;
}

export function totalScore({ signals, role }: RankedFile, { isName }: CodeQuery): number {
  const total = sum(Object.entries(signals).map(([name, value]) => SIGNALS[name as Signal] * value));
  return role * (total + (isName ? DEFINITION_BOOST * (signals.definition ?? 0) : 0));
}

export function bestFirst<T extends RankedFile>(candidates: T[], score: (candidate: T) => number): T[] {
  return candidates
    .map((candidate) => ({ candidate, score: score(candidate) }))
    .sort((a, b) => b.score - a.score || a.candidate.file - b.candidate.file)
    .map(({ candidate }) => candidate);
}
