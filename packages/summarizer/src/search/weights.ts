import type { Query } from "./query.ts";
import { sum } from "./scores.ts";

/** Each signal runs from 0 to about 1. docs/benchmarks.md says how the weights were chosen. */
export const WEIGHTS = {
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

/** Who types a bare name wants its definition. */
const BARE_NAME = 3;

export type Signal = keyof typeof WEIGHTS;

export interface Candidate {
  /** Its place in the map's list. */
  file: number;
  path: string;
  /** What its kind of file counts for. */
  role: number;
  signals: Partial<Record<Signal, number>>;
}

export function scoreOf({ signals, role }: Candidate, { isName }: Query): number {
  const total = sum(Object.entries(signals).map(([name, value]) => WEIGHTS[name as Signal] * value));
  return role * (total + (isName ? BARE_NAME * (signals.definition ?? 0) : 0));
}

export function bestFirst<T extends Candidate>(candidates: T[], score: (candidate: T) => number): T[] {
  return candidates
    .map((candidate) => ({ candidate, score: score(candidate) }))
    .sort((a, b) => b.score - a.score || a.candidate.file - b.candidate.file)
    .map(({ candidate }) => candidate);
}
