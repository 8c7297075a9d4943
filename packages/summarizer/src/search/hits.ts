// What a search gives, whether it looked a name up or ranked by words.
import { clip, oneLine } from "@lorepin/core-store/internal";
import { type CodeSymbol, fullName, type Outline } from "../outline/outline.ts";

export const DEFAULT_LIMIT = 10;
const MAX_LINE = 100;
/** Characters kept before the matching word of a long line. */
const LEAD_IN = 30;

export interface LineMatch {
  /** Its place among all matches of the search, from 1. */
  rank: number;
  symbol: { name: string; kind: string; start: number; end: number } | null;
  line: number;
  text: string;
}

/** A file that a search found, with its best lines. */
export interface CodeHit {
  /** From the worktree's root. */
  path: string;
  /** Scores are only comparable within one search. */
  score: number;
  purpose: string | null;
  /** Best first. */
  matches: LineMatch[];
  /** How many lines of the file match, whether or not they are in `matches`. */
  matchingLines: number;
}

/** Options for `searchCode`. */
export interface CodeSearchOptions {
  /** How many files. Without it there are up to ten, and weak ones are dropped. */
  limit?: number;
  /** Limits the search to this folder or file, relative to the root. */
  within?: string;
  /** The stored summary of each file, by path. */
  summaries?: Map<string, string>;
  /** By path, how near a file is to the query in meaning, from 0 to 1. */
  nearness?: Map<string, number>;
}

interface Hits {
  hits: CodeHit[];
  /** Defined names that the query may have meant. */
  similar?: string[];
}

interface DefinitionsAnswer extends Hits {
  kind: "definitions";
  name: string;
  total: number;
  /** A sentence that counts the name's uses. */
  uses?: string;
}

/** The lines that have a name which is no symbol's, or that have an exact text. */
interface LinesAnswer extends Hits {
  kind: "occurrences" | "text";
  name: string;
  /** How many files have the words, and were not checked for the name or the text itself. */
  unread: number;
}

interface MissingAnswer extends Hits {
  kind: "missing";
  name: string;
  /** How many files of code are not in the index. */
  skipped: number;
}

interface WordsAnswer extends Hits {
  kind: "words";
  /** How many of the first ranks are about as good as the best. */
  strong: number;
  /** Set if the query asked for an exact text, which no code has. */
  isInexact: boolean;
  /** How many files match at all. */
  files: number;
}

/** The hits of a search, with what it left out. */
export type SearchAnswer = DefinitionsAnswer | LinesAnswer | WordsAnswer | MissingAnswer;

export function symbolsByLine({ symbols, lines }: Outline): (CodeSymbol | undefined)[] {
  const owners = new Array<CodeSymbol | undefined>(lines + 1);
  for (const symbol of symbols) owners.fill(symbol, symbol.docStart ?? symbol.start, symbol.end + 1);
  return owners;
}

/** The line of a symbol that has its name, below any decorators. */
export function nameLine({ name, start, end }: CodeSymbol, lines: string[]): number {
  const head = lines.slice(start - 1, Math.min(end, start + 50));
  const at = head.findIndex(
    (line) => line.includes(name) && !/^\s*(?:@[\w.]+\s*(?:\([^)]*\)?)?\s*$|#\[)/.test(line),
  );
  return start + Math.max(0, at);
}

export const matchedSymbol = (symbol: CodeSymbol | undefined): LineMatch["symbol"] =>
  symbol ? { name: fullName(symbol), kind: symbol.kind, start: symbol.start, end: symbol.end } : null;

/** Shortens a long line to the part around `word`. */
export function excerpt(line: string, word = ""): string {
  const text = oneLine(line);
  const at = text.indexOf(word);
  if (text.length <= MAX_LINE || at + word.length < MAX_LINE - 10) return clip(text, MAX_LINE);
  const space = text.indexOf(" ", at - LEAD_IN);
  return clip(`…${text.slice(space >= 0 && space < at ? space + 1 : Math.max(0, at - LEAD_IN))}`, MAX_LINE);
}

/** Whether a line has more than comments and brackets, given its masked text too. A docstring counts as a comment. */
export const isCodeLine = (masked: string, line: string): boolean =>
  /[A-Za-z\d]/.test(masked) ||
  (/[^\t -~]/.test(masked) && /\p{L}/u.test(masked)) ||
  (/".*"/.test(masked) && !/"""|'''/.test(line));
