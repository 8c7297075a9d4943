// The second stage of ranking files: the shortlisted ones are read, and scored by where the terms occur in them.
import { termsOf } from "@lorepin/core-store/internal";
import type { CodeSymbol } from "../outline/outline.ts";
import { type Passage, passageScorer, type ScannedFile } from "./passages.ts";
import type { CodeQuery } from "./query.ts";
import { maxOf, sum } from "./scores.ts";
import type { MatchedLine, TermScanner } from "./term-scanner.ts";
import type { RankedFile, SearchWeights } from "./weights.ts";

const WINDOW_LINES = 20;

export type ReadFile = RankedFile & ScannedFile & { passages: Passage[] };

function bestWindow(lines: MatchedLine[], termWeights: Map<string, number>): number {
  const counts = new Map<string, number>();
  let [score, best, first] = [0, 0, 0];
  const count = ({ terms }: MatchedLine, step: number): void => {
    for (const term of terms) {
      const before = counts.get(term) ?? 0;
      const after = before + step;
      counts.set(term, after);
      score += (termWeights.get(term) ?? 0) * (after / (after + 0.5) - before / (before + 0.5));
    }
  };
  for (const line of lines) {
    count(line, 1);
    while (line.number - (lines[first] as MatchedLine).number >= WINDOW_LINES)
      count(lines[first++] as MatchedLine, -1);
    best = Math.max(best, score);
  }
  return best;
}

/** Scores high if the name covers much of the query and has few other words. */
function nameScore({ name, isPublic, owner }: CodeSymbol, scanner: TermScanner): number {
  const shared = new Set(scanner.termsIn(name));
  if (shared.size === 0) return 0;
  return (
    (scanner.weightOf(shared) * shared.size * (isPublic && !owner ? 1 : 0.8)) / new Set(termsOf(name)).size
  );
}

export function addReadSignals(
  files: ReadFile[],
  query: CodeQuery,
  scanner: TermScanner,
  weights: SearchWeights,
): void {
  const add = (
    name: keyof ReadFile["signals"],
    measure: (file: ReadFile) => number,
    scale?: number,
  ): void => {
    const values = files.map(measure);
    const best = scale ?? Math.max(...values);
    for (const [at, file] of files.entries()) file.signals[name] = (values[at] ?? 0) / best || 0;
  };
  add("window", ({ lines }) => bestWindow(lines, scanner.weights));
  add("passage", ({ passages }) => maxOf(passages, ({ signals }) => signals.text));
  const passageScore = passageScorer(files, weights);
  add("function", ({ passages }) => maxOf(passages, passageScore));
  add("symbol", ({ outline }) => maxOf(outline.symbols, (symbol) => nameScore(symbol, scanner)));
  add("pairs", ({ lines }) => scanner.weightOfPairs(lines));
  add(
    "purpose",
    ({ outline }) => scanner.weightOf(scanner.termsIn(outline.purpose ?? "")),
    sum(scanner.weights.values()),
  );
  const hasLiteral = ({ literalLine }: ReadFile): number => Number(literalLine !== undefined);
  // A literal counts for less if many files have it, if it is short, or if it is part of a long report.
  const doubt = query.isReport ? 3 : query.literals.every((it) => it.split(" ").length > 3) ? 0.4 : 1;
  add("literal", hasLiteral, Math.sqrt(sum(files.map(hasLiteral))) * doubt);
}
