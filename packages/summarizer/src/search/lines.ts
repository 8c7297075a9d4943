// Where in a text the query's terms stand.
import { isWordLetter, partTerms, termsOfWord, wordsOf } from "@lorepin/core-store/words";
import type { Query } from "./query.ts";
import { sum } from "./scores.ts";

export interface Line {
  number: number;
  /** The query's terms in it, as often as they occur. */
  terms: string[];
}

export interface Scan {
  /** Only those with a term. */
  lines: Line[];
  /** Neighbours in the query that are neighbours here too. */
  pairs: Set<string>;
}

interface Word {
  terms: string[];
  /** Its first and last part, and the query's pairs that it holds by itself. */
  first: string;
  last: string;
  pairs: string[];
}

/** Passes whatever can hold one of the terms. Splitting and stemming all the rest would be most of a search. */
export function sieveFor(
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
    // A part of a name starts with a capital, or after what is no letter.
    return `(?:${first}(?<![A-Za-z].)|${first.toUpperCase()})(?:${rests.join("|")})`;
  });
  return new RegExp([...alternatives, "[\\u00c0-\\uffff]"].join("|"), flags);
}

export class Scanner {
  readonly worth: Map<string, number>;
  readonly #pairs: Set<string>;
  readonly #words = new Map<string, Word>();
  readonly #sieve: RegExp;

  constructor(query: Query, worth: Map<string, number>) {
    this.worth = worth;
    this.#pairs = query.pairs;
    this.#sieve = sieveFor(worth.keys(), { letters: 7, flags: "g" });
  }

  termsIn(text: string): string[] {
    const terms: string[] = [];
    this.#eachWord(text, (word) => terms.push(...word.terms));
    return terms;
  }

  /** Each distinct term counts once. */
  worthOf(terms: Iterable<string>): number {
    return sum(Array.from(new Set(terms), (term) => this.worth.get(term) ?? 0));
  }

  scan(text: string): Scan {
    const scan: Scan = { lines: [], pairs: new Set() };
    let [line, lineEnd] = [{ number: 0, terms: [] } as Line, -1];
    let [previous, previousEnd] = ["", 0];
    this.#eachWord(text, (word, start, end) => {
      if (start > lineEnd) {
        line = { number: line.number, terms: [] };
        // Unsigned, the -1 of a last line without an end lies past every index.
        for (; start > lineEnd; line.number++) lineEnd = text.indexOf("\n", lineEnd + 1) >>> 0;
        scan.lines.push(line);
      } else if (start - previousEnd < 30 && this.#isPair(previous, word.first)) {
        // One word may stand between them.
        if (wordsOf(text.slice(previousEnd, start)).length < 2) scan.pairs.add(`${previous} ${word.first}`);
      }
      for (const pair of word.pairs) scan.pairs.add(pair);
      for (const term of word.terms) line.terms.push(term);
      previous = word.last;
      previousEnd = end;
    });
    return scan;
  }

  /** Visits the words that have a term. */
  #eachWord(text: string, visit: (word: Word, start: number, end: number) => void): void {
    const sieve = this.#sieve;
    for (sieve.lastIndex = 0; sieve.test(text); ) {
      let end = sieve.lastIndex;
      let start = end - 1;
      if (!isWordLetter(text.charCodeAt(start))) continue;
      while (start > 0 && isWordLetter(text.charCodeAt(start - 1))) start--;
      while (end < text.length && isWordLetter(text.charCodeAt(end))) end++;
      const word = this.#word(text.slice(start, end));
      if (word.terms.length > 0) visit(word, start, end);
      sieve.lastIndex = end;
    }
  }

  #isPair(first: string, second: string): boolean {
    return this.worth.has(first) && this.worth.has(second) && this.#pairs.has(`${first} ${second}`);
  }

  #word(text: string): Word {
    const known = this.#words.get(text);
    if (known) return known;
    const terms = termsOfWord(text).filter((term) => this.worth.has(term));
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

/** The line where the text has something that the query quotes. */
export function findLiteral(text: string, { literals }: Query): number | undefined {
  const lower = literals.length > 0 ? text.toLowerCase() : "";
  const index = literals.map((literal) => lower.indexOf(literal)).find((at) => at >= 0);
  return index === undefined ? undefined : lower.slice(0, index).split("\n").length;
}
