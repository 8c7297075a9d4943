import { isWordLetter, partTerms, searchWords, termsOfWord } from "@lorepin/core-store/internal";
import type { CodeQuery } from "./query.ts";
import { sum } from "./scores.ts";

export interface MatchedLine {
  number: number;
  /** The query's terms in it, as often as they occur. */
  terms: string[];
  /** The pairs of terms that are adjacent both in the query and here. */
  pairs: string[];
}

interface ScannedWord {
  terms: string[];
  /** The word's first and last part. `pairs` are the query's pairs that occur within the word. */
  first: string;
  last: string;
  pairs: string[];
}

/** Builds a cheap pattern for words that may hold a term, since stemming every word would dominate a search. */
export function prefilterFor(
  terms: Iterable<string>,
  { letters, flags = "" }: { letters: number; flags?: string },
): RegExp {
  const starts = [...terms]
    .filter((term) => /^\w+$/.test(term))
    // Stemming can change a word's last letter.
    .map((term) => term.slice(0, Math.max(2, Math.min(letters, term.length - 1))));
  const alternatives = [...Map.groupBy(new Set(starts), (start) => start.charAt(0))].map(([first, own]) => {
    const rests = own.map((start) =>
      [...start.slice(1)].map((it) => `_?[${it}${it.toUpperCase()}]`).join(""),
    );
    // A part of an identifier starts with a capital, or after a non-letter.
    return `(?:${first}(?<![A-Za-z].)|${first.toUpperCase()})(?:${rests.join("|")})`;
  });
  return new RegExp([...alternatives, "[\\u00c0-\\uffff]"].join("|"), flags);
}

export class TermScanner {
  readonly weights: Map<string, number>;
  readonly #pairs: Set<string>;
  readonly #words = new Map<string, ScannedWord>();
  readonly #prefilter: RegExp;

  constructor(query: CodeQuery, weights: Map<string, number>) {
    this.weights = weights;
    this.#pairs = query.pairs;
    this.#prefilter = prefilterFor(weights.keys(), { letters: 7, flags: "g" });
  }

  termsIn(text: string): string[] {
    const terms: string[] = [];
    this.#eachWord(text, (word) => terms.push(...word.terms));
    return terms;
  }

  weightOf(terms: Iterable<string>): number {
    return sum(Array.from(new Set(terms), (term) => this.weights.get(term) ?? 0));
  }

  weightOfPairs(lines: MatchedLine[]): number {
    const weightOf = (pair: string): number =>
      Math.min(...pair.split(" ").map((term) => this.weights.get(term) ?? 0));
    return sum(Array.from(new Set(lines.flatMap(({ pairs }) => pairs)), weightOf));
  }

  /** Finds the lines that have a term. */
  scan(text: string): MatchedLine[] {
    const lines: MatchedLine[] = [];
    let [line, lineEnd] = [{ number: 0, terms: [], pairs: [] } as MatchedLine, -1];
    let [previous, previousEnd] = ["", 0];
    this.#eachWord(text, (word, start, end) => {
      if (start > lineEnd) {
        line = { number: line.number, terms: [], pairs: [] };
        // On the last line `indexOf` returns -1, which `>>> 0` turns into a number beyond every index.
        for (; start > lineEnd; line.number++) lineEnd = text.indexOf("\n", lineEnd + 1) >>> 0;
        lines.push(line);
      } else if (start - previousEnd < 30 && this.#isPair(previous, word.first)) {
        // One word may stand between them.
        if (searchWords(text.slice(previousEnd, start)).length < 2)
          line.pairs.push(`${previous} ${word.first}`);
      }
      for (const pair of word.pairs) line.pairs.push(pair);
      for (const term of word.terms) line.terms.push(term);
      previous = word.last;
      previousEnd = end;
    });
    return lines;
  }

  #eachWord(text: string, visit: (word: ScannedWord, start: number, end: number) => void): void {
    const prefilter = this.#prefilter;
    for (prefilter.lastIndex = 0; prefilter.test(text); ) {
      let end = prefilter.lastIndex;
      let start = end - 1;
      if (!isWordLetter(text.charCodeAt(start))) continue;
      while (start > 0 && isWordLetter(text.charCodeAt(start - 1))) start--;
      while (end < text.length && isWordLetter(text.charCodeAt(end))) end++;
      const word = this.#word(text.slice(start, end));
      if (word.terms.length > 0) visit(word, start, end);
      prefilter.lastIndex = end;
    }
  }

  #isPair(first: string, second: string): boolean {
    return this.weights.has(first) && this.weights.has(second) && this.#pairs.has(`${first} ${second}`);
  }

  #word(text: string): ScannedWord {
    const known = this.#words.get(text);
    if (known) return known;
    const terms = termsOfWord(text).filter((term) => this.weights.has(term));
    const parts = terms.length > 0 ? partTerms(text) : [];
    const pairs = parts.flatMap((part, index) =>
      parts
        .slice(index + 1, index + 3)
        .flatMap((next) => (this.#isPair(part, next) ? `${part} ${next}` : [])),
    );
    const word = { terms, first: parts[0] ?? "", last: parts.at(-1) ?? "", pairs };
    this.#words.set(text, word);
    return word;
  }
}

/** Returns the first line that holds one of the query's literals. */
export function findLiteral(text: string, { literals }: CodeQuery): number | undefined {
  const lower = literals.length > 0 ? text.toLowerCase() : "";
  const index = literals.map((literal) => lower.indexOf(literal)).find((at) => at >= 0);
  return index === undefined ? undefined : lower.slice(0, index).split("\n").length;
}
