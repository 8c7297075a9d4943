import { clip, oneLine, searchWords } from "@lorepin/core-store/internal";
import { type CodeSymbol, fullName, isDefinition, type Outline } from "../outline/outline.ts";
import { type PassageReport, symbolsByLine } from "./passages.ts";
import type { CodeQuery } from "./query.ts";
import type { TermScanner } from "./term-scanner.ts";

const MAX_MATCHES = 3;
const MAX_LINE = 140;

export interface LineMatch {
  symbol: { name: string; kind: string; start: number; end: number } | null;
  line: number;
  text: string;
}

export interface ScannedFile {
  text: string;
  outline: Outline;
  analysis: PassageReport;
  /** The line that a stack trace names. */
  traceLine?: number;
}

/** Shortens a long line to the part around its first term. */
function excerpt(line: string, scanner: TermScanner): string {
  const text = oneLine(line);
  const word = text.length > MAX_LINE && searchWords(text).find((it) => scanner.termsIn(it).length > 0);
  const from = word ? text.lastIndexOf(" ", text.indexOf(word) - 30) : 0;
  return clip(from > 30 ? `…${text.slice(from + 1)}` : text, MAX_LINE);
}

/** The line of a symbol that has its name, below any decorators. */
function nameLine({ name, start, end }: CodeSymbol, lines: string[]): number {
  return (
    start +
    Math.max(
      0,
      lines.slice(start - 1, Math.min(end, start + 20)).findIndex((line) => line.includes(name)),
    )
  );
}

/** Picks a stack trace's line first, then definitions that the query names, then each good passage's best line. */
export function matchesOf(
  { text, outline, analysis, traceLine }: ScannedFile,
  query: CodeQuery,
  scanner: TermScanner,
): LineMatch[] {
  const [lines, owners] = [text.split("\n"), symbolsByLine(outline)];
  const certainty = (symbol: CodeSymbol): number =>
    (query.names.get(symbol.name) ?? 0) *
    (query.names.has(fullName(symbol).split(".").slice(-2).join(".")) ? 2 : 1);
  const named = outline.symbols.filter(
    (symbol) => isDefinition(symbol) && symbol.kind !== "impl" && certainty(symbol) >= 1,
  );
  const definitions = named
    .sort((a, b) => certainty(b) - certainty(a))
    .slice(0, 2)
    .map((symbol) => nameLine(symbol, lines));
  const good = analysis.passages
    .slice(0, MAX_MATCHES)
    .filter(({ score }) => score >= (analysis.passages[0]?.score ?? 0) * 0.7);
  const best = good.map(
    (passage) =>
      passage.lines.reduce((a, b) => (scanner.weightOf(b.terms) > scanner.weightOf(a.terms) ? b : a)).number,
  );
  const numbers = [
    traceLine,
    ...(query.isName ? definitions : []),
    analysis.literalLine,
    ...definitions,
    ...best,
  ].filter((line): line is number => line !== undefined && line >= 1 && line <= outline.lines);
  const oneEach = Map.groupBy(numbers, (line) => owners[line] ?? line);
  return Array.from(oneEach.values(), ([line = 0]): LineMatch => {
    const symbol = owners[line];
    return {
      symbol: symbol
        ? { name: fullName(symbol), kind: symbol.kind, start: symbol.start, end: symbol.end }
        : null,
      line,
      text: excerpt(lines[line - 1] ?? "", scanner),
    };
  }).slice(0, MAX_MATCHES);
}
