// Splits a file into passages, which are mostly functions, and scores each by the query's terms.
import { tally, termsOf } from "@lorepin/core-store/internal";
import { type CodeSymbol, fullName, type Outline } from "../outline/outline.ts";
import { maskText } from "../syntax/mask.ts";
import { isCodeLine, symbolsByLine } from "./hits.ts";
import type { CodeQuery } from "./query.ts";
import { maxOf, saturate, sum } from "./scores.ts";
import type { MatchedLine, TermScanner } from "./term-scanner.ts";
import type { SearchWeights } from "./weights.ts";

/** A long function is hardly penalised, since it is also a likelier answer. */
const CURVE = { k1: 1.2, b: 0.15 };
const USUAL_LINES = 25;
const COMMENT_WEIGHT = 0.5;
/** A function of up to this many lines is one passage, together with the functions inside it. */
const MAX_UNSPLIT_LINES = 80;

export interface PassageLine extends MatchedLine {
  isCode: boolean;
}

/** The lines of one symbol without those of its members, or a run of lines outside any symbol. */
export interface Passage {
  symbol?: CodeSymbol;
  /** Only those that match. */
  lines: PassageLine[];
  /** The line that a stack trace names, or else the one that has a literal of the query. */
  exactLine?: number;
  signals: Record<"text" | "name" | "named" | "pairs" | "body" | "size" | "literal" | "trace", number>;
}

export interface ScannedFile {
  path: string;
  text: string;
  outline: Outline;
  lines: MatchedLine[];
  literalLine?: number;
  traceLine?: number;
}

const isFunction = ({ kind }: CodeSymbol): boolean =>
  /^(?:function|method|constructor|setter|test)$/.test(kind);

function ownersByLine(outline: Outline): (CodeSymbol | undefined)[] {
  let unsplitUntil = 0;
  const symbols = outline.symbols.filter((symbol) => {
    if (symbol.isNested && symbol.end <= unsplitUntil) return false;
    if (isFunction(symbol) && symbol.end - symbol.start < MAX_UNSPLIT_LINES) unsplitUntil = symbol.end;
    return true;
  });
  return symbolsByLine({ ...outline, symbols });
}

/** Tells for each line, from 1, whether it is code. All the text of a document counts as that. */
function codeLines({ path, text, outline }: ScannedFile): boolean[] {
  const lines = text.split("\n");
  const isProse = outline.language === "text" || outline.language === "markdown";
  const masked = isProse ? lines : maskText(path, text).split("\n");
  return [false, ...masked.map((line, at) => isCodeLine(line, lines[at] ?? ""))];
}

/** How surely the query names this symbol: up to 1 for its name, and as much again for its owner before it. */
function namedShare(symbol: CodeSymbol, { names }: CodeQuery): number {
  const qualified = symbol.owner && names.get(fullName(symbol).split(".").slice(-2).join("."));
  return (names.get(symbol.name) ?? 0) + (qualified || 0);
}

export function passagesOf(file: ScannedFile, query: CodeQuery, scanner: TermScanner): Passage[] {
  const { path, outline, lines, literalLine, traceLine } = file;
  const [owners, isCode] = [ownersByLine(outline), codeLines(file)];
  const keyOf = (line: number): CodeSymbol | number => owners[line] ?? Math.floor(line / USUAL_LINES);
  const groups = Map.groupBy(
    lines.map((line) => ({ ...line, isCode: isCode[line.number] ?? false })),
    ({ number }) => keyOf(number),
  );
  for (const line of [literalLine, traceLine])
    if (line && !groups.has(keyOf(line))) groups.set(keyOf(line), []);
  const sizes = tally(owners.filter((_, line) => isCode[line]));
  const inPath = scanner.termsIn(path);
  return Array.from(groups, ([key, own]): Passage => {
    const symbol = typeof key === "number" ? undefined : key;
    const counts = new Map<string, number>();
    const count = (terms: string[], weight: number): void => {
      for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + weight);
    };
    count([...inPath, ...(symbol ? scanner.termsIn(fullName(symbol)) : [])], 2);
    for (const line of own) count(line.terms, line.isCode ? 1 : COMMENT_WEIGHT);
    const size = symbol ? (sizes.get(symbol) ?? 0) : USUAL_LINES;
    const [trace, literal] = [traceLine, literalLine].map((line) =>
      line && keyOf(line) === key ? line : undefined,
    );
    // Imports and the like are seldom the answer, but a file without symbols has nothing else.
    const isBody = symbol ? isFunction(symbol) || symbol.kind === "heading" : outline.symbols.length === 0;
    const signals = {
      text: sum(
        Array.from(
          counts,
          ([term, n]) => (scanner.weights.get(term) ?? 0) * saturate(n, size / USUAL_LINES, CURVE),
        ),
      ),
      name: symbol
        ? new Set(scanner.termsIn(symbol.name)).size / (new Set(termsOf(symbol.name)).size || 1)
        : 0,
      named: symbol ? namedShare(symbol, query) : 0,
      pairs: scanner.weightOfPairs(own),
      body: Number(isBody),
      size: symbol || isBody ? Math.log1p(size) / 5 : 0,
      literal: Number(literal !== undefined),
      trace: Number(trace !== undefined),
    };
    return { symbol, lines: own, exactLine: trace ?? literal, signals };
  });
}

/** Returns a function that scores a passage beside all those of `files`, without regard to its own file's rank. */
export function passageScorer(
  files: { passages: Passage[] }[],
  { matches }: SearchWeights,
): (passage: Passage) => number {
  const all = files.flatMap(({ passages }) => passages);
  const bestText = maxOf(all, ({ signals }) => signals.text);
  const bestPairs = maxOf(all, ({ signals }) => signals.pairs);
  return ({ signals }) =>
    matches.text * (signals.text / bestText || 0) +
    matches.pairs * (signals.pairs / bestPairs || 0) +
    sum((["name", "named", "body", "size"] as const).map((name) => matches[name] * signals[name]));
}
