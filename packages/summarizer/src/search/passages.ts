// A close look at one file: whether the query's words stand together in it, and where.

import { tally, termsOf } from "@lorepin/core-store/words";
import { type CodeSymbol, fullName, type Outline } from "../outline/outline.ts";
import { findLiteral, type Line, type Scanner } from "./lines.ts";
import type { Query } from "./query.ts";
import { saturate, sum } from "./scores.ts";

const WINDOW_LINES = 20;
const PASSAGE = { k1: 1.2, b: 0.4 };
const USUAL_PASSAGE_LINES = 25;

/** The lines of one symbol, less its members', or a stretch of lines that belong to none. */
export interface Passage {
  symbol?: CodeSymbol;
  score: number;
  lines: Line[];
}

export interface CloseLook {
  signals: Record<"window" | "passage" | "symbol" | "pairs" | "purpose" | "literal", number>;
  /** Best first. */
  passages: Passage[];
  /** Where a literal of the query stands. */
  literalLine?: number;
}

function bestWindow(lines: Line[], worth: Map<string, number>): number {
  const counts = new Map<string, number>();
  let [score, best, first] = [0, 0, 0];
  const count = ({ terms }: Line, step: number): void => {
    for (const term of terms) {
      const before = counts.get(term) ?? 0;
      const after = before + step;
      counts.set(term, after);
      score += (worth.get(term) ?? 0) * (after / (after + 0.5) - before / (before + 0.5));
    }
  };
  for (const line of lines) {
    count(line, 1);
    while (line.number - (lines[first] as Line).number >= WINDOW_LINES) count(lines[first++] as Line, -1);
    best = Math.max(best, score);
  }
  return best;
}

/** By line, the innermost symbol. */
export function symbolsByLine({ symbols, lines }: Outline): (CodeSymbol | undefined)[] {
  const owners = new Array<CodeSymbol | undefined>(lines + 1);
  for (const symbol of symbols) owners.fill(symbol, symbol.docStart ?? symbol.start, symbol.end + 1);
  return owners;
}

function passagesOf(lines: Line[], outline: Outline, path: string, scanner: Scanner): Passage[] {
  const owners = symbolsByLine(outline);
  const inPath = scanner.termsIn(path);
  const groups = Map.groupBy(
    lines,
    ({ number }) => owners[number] ?? Math.floor(number / USUAL_PASSAGE_LINES),
  );
  return Array.from(groups, ([key, own]) => {
    const symbol = typeof key === "number" ? undefined : key;
    // What a passage is called counts double, beside what it says.
    const titles = [...inPath, ...(symbol ? scanner.termsIn(fullName(symbol)) : [])];
    const counts = tally([...own.flatMap(({ terms }) => terms), ...titles, ...titles]);
    const length = symbol ? (symbol.end - (symbol.docStart ?? symbol.start) + 1) / USUAL_PASSAGE_LINES : 1;
    const score = sum(
      Array.from(
        counts,
        ([term, count]) => (scanner.worth.get(term) ?? 0) * saturate(count, length, PASSAGE),
      ),
    );
    return { symbol, score, lines: own };
  }).sort((a, b) => b.score - a.score);
}

/** High if a name says much of the query, and little else. */
function nameFit({ name, isPublic, owner }: CodeSymbol, scanner: Scanner): number {
  const shared = new Set(scanner.termsIn(name));
  if (shared.size === 0) return 0;
  return (
    (scanner.worthOf(shared) * shared.size * (isPublic && !owner ? 1 : 0.8)) / new Set(termsOf(name)).size
  );
}

export function lookClosely(
  path: string,
  text: string,
  outline: Outline,
  query: Query,
  scanner: Scanner,
): CloseLook {
  const { lines, pairs } = scanner.scan(text);
  const passages = passagesOf(lines, outline, path, scanner);
  const literalLine = findLiteral(text, query);
  const signals = {
    window: bestWindow(lines, scanner.worth),
    passage: passages[0]?.score ?? 0,
    symbol: outline.symbols.reduce((best, symbol) => Math.max(best, nameFit(symbol, scanner)), 0),
    pairs: sum(
      Array.from(pairs, (pair) => Math.min(...pair.split(" ").map((term) => scanner.worth.get(term) ?? 0))),
    ),
    purpose: scanner.worthOf(scanner.termsIn(outline.purpose ?? "")),
    literal: Number(literalLine !== undefined),
  };
  return { signals, passages, literalLine };
}
