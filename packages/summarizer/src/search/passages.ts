// Scores one file by how close together the query's terms occur in it.
import { tally, termsOf } from "@lorepin/core-store/internal";
import { type CodeSymbol, fullName, type Outline } from "../outline/outline.ts";
import type { CodeQuery } from "./query.ts";
import { saturate, sum } from "./scores.ts";
import { findLiteral, type MatchedLine, type TermScanner } from "./term-scanner.ts";

const WINDOW_LINES = 20;
const PASSAGE = { k1: 1.2, b: 0.4 };
const USUAL_PASSAGE_LINES = 25;

/** The lines of one symbol without those of its members, or a run of lines outside any symbol. */
export interface Passage {
  symbol?: CodeSymbol;
  score: number;
  lines: MatchedLine[];
}

export interface PassageReport {
  signals: Record<"window" | "passage" | "symbol" | "pairs" | "purpose" | "literal", number>;
  /** Best first. */
  passages: Passage[];
  literalLine?: number;
}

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

export function symbolsByLine({ symbols, lines }: Outline): (CodeSymbol | undefined)[] {
  const owners = new Array<CodeSymbol | undefined>(lines + 1);
  for (const symbol of symbols) owners.fill(symbol, symbol.docStart ?? symbol.start, symbol.end + 1);
  return owners;
}

function passagesOf(lines: MatchedLine[], outline: Outline, path: string, scanner: TermScanner): Passage[] {
  const owners = symbolsByLine(outline);
  const inPath = scanner.termsIn(path);
  const groups = Map.groupBy(
    lines,
    ({ number }) => owners[number] ?? Math.floor(number / USUAL_PASSAGE_LINES),
  );
  return Array.from(groups, ([key, own]) => {
    const symbol = typeof key === "number" ? undefined : key;
    // Terms in the path and in the symbol's name count double.
    const titles = [...inPath, ...(symbol ? scanner.termsIn(fullName(symbol)) : [])];
    const counts = tally([...own.flatMap(({ terms }) => terms), ...titles, ...titles]);
    const length = symbol ? (symbol.end - (symbol.docStart ?? symbol.start) + 1) / USUAL_PASSAGE_LINES : 1;
    const score = sum(
      Array.from(
        counts,
        ([term, count]) => (scanner.weights.get(term) ?? 0) * saturate(count, length, PASSAGE),
      ),
    );
    return { symbol, score, lines: own };
  }).sort((a, b) => b.score - a.score);
}

/** Scores high if the name covers much of the query and has few other words. */
function nameScore({ name, isPublic, owner }: CodeSymbol, scanner: TermScanner): number {
  const shared = new Set(scanner.termsIn(name));
  if (shared.size === 0) return 0;
  return (
    (scanner.weightOf(shared) * shared.size * (isPublic && !owner ? 1 : 0.8)) / new Set(termsOf(name)).size
  );
}

export function analysePassages(
  path: string,
  text: string,
  outline: Outline,
  query: CodeQuery,
  scanner: TermScanner,
): PassageReport {
  const { lines, pairs } = scanner.scan(text);
  const passages = passagesOf(lines, outline, path, scanner);
  const literalLine = findLiteral(text, query);
  const signals = {
    window: bestWindow(lines, scanner.weights),
    passage: passages[0]?.score ?? 0,
    symbol: outline.symbols.reduce((best, symbol) => Math.max(best, nameScore(symbol, scanner)), 0),
    pairs: sum(
      Array.from(pairs, (pair) => Math.min(...pair.split(" ").map((term) => scanner.weights.get(term) ?? 0))),
    ),
    purpose: scanner.weightOf(scanner.termsIn(outline.purpose ?? "")),
    literal: Number(literalLine !== undefined),
  };
  return { signals, passages, literalLine };
}
