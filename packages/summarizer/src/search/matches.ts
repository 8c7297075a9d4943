// Ranks the passages of all found files against each other, and picks the line that shows why each one matches.
import { searchWords } from "@lorepin/core-store/internal";
import type { ReadFile } from "./file-signals.ts";
import { excerpt, type LineMatch, matchedSymbol, nameLine } from "./hits.ts";
import { type Passage, type PassageLine, passageScorer } from "./passages.ts";
import type { CodeQuery } from "./query.ts";
import { isTestSymbol, roleWeights } from "./role-weights.ts";
import { maxOf } from "./scores.ts";
import type { TermScanner } from "./term-scanner.ts";
import type { SearchWeights } from "./weights.ts";

/** Many tests or documents tend to match alike, so each further one counts for less, and they do not crowd out the source. */
const REPEAT_PENALTY = 1;
const MAX_PENALTIES = 4;

export type ScoredFile = ReadFile & { score: number };

export interface RankedPassage {
  file: ScoredFile;
  passage: Passage;
  score: number;
}

/** Scores the passages of these files, and returns them best first. */
export function rankPassages(
  files: ScoredFile[],
  { head, isReport }: CodeQuery,
  weights: SearchWeights,
): RankedPassage[] {
  const all = files.flatMap((file) => file.passages.map((passage) => ({ file, passage })));
  const bestFile = maxOf(files, ({ score }) => score);
  const testWeight = roleWeights(head, isReport).test;
  const ownScore = passageScorer(files, weights);
  const { matches } = weights;
  const roleOf = (file: ScoredFile, { symbol }: Passage): number =>
    symbol && isTestSymbol(symbol) ? testWeight : file.role;
  const scoreOf = (file: ScoredFile, passage: Passage): number =>
    ownScore(passage) +
    matches.file * (file.score / bestFile || 0) +
    matches.role * Math.log(roleOf(file, passage)) +
    matches.literal * passage.signals.literal * Math.min(1, file.signals.literal ?? 0) +
    matches.trace * passage.signals.trace * Math.min(1, file.signals.mention ?? 0);
  const byScore = (a: RankedPassage, b: RankedPassage): number => b.score - a.score;
  const ranked = all.map((it) => ({ ...it, score: scoreOf(it.file, it.passage) })).sort(byScore);
  const unasked = ranked.filter(({ file, passage }) => roleOf(file, passage) < 1);
  for (const [index, it] of unasked.entries()) it.score -= REPEAT_PENALTY * Math.min(index, MAX_PENALTIES);
  return ranked.sort(byScore);
}

/** A comment is shown only if no line of code has nearly half as much of the query. */
function tellingLine(
  { symbol, lines, exactLine, signals }: Passage,
  text: string[],
  scanner: TermScanner,
): number {
  if (exactLine) return exactLine;
  if (symbol && signals.named >= 1) return nameLine(symbol, text);
  // The docs above a symbol are outside its range, which is what the reader will ask for.
  const inside = lines.filter(({ number }) => number >= (symbol?.start ?? 0));
  if (symbol && inside.length === 0) return nameLine(symbol, text);
  const weightOf = ({ terms, isCode }: PassageLine): number => scanner.weightOf(terms) * (isCode ? 1 : 0.4);
  return inside.reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a)).number;
}

export function matchOf(passage: Passage, rank: number, text: string[], scanner: TermScanner): LineMatch {
  const line = tellingLine(passage, text, scanner);
  const whole = text[line - 1] ?? "";
  const word = searchWords(whole).find((it) => scanner.termsIn(it).length > 0);
  return {
    rank,
    symbol: matchedSymbol(passage.symbol),
    line,
    text: excerpt(whole, word),
  };
}
