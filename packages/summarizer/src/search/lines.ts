// Where in a text the query's terms stand.
import { isWordLetter, partTerms, termsOfWord, wordsOf } from "../words.ts";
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
  parts: string[];
}

/** Passes whatever can hold one of the terms. Splitting and stemming all the rest would be most of a search. */
export function sieveFor(terms: Iterable<string>, flags: string): RegExp {
  // Stemming can change a word's last letter.
  const starts = [...terms]
    .filter((term) => /^\w+$/.test(term))
    .map((term) => term.slice(0, Math.max(2, Math.min(4, term.length - 1))));
  return new RegExp([...new Set(starts), "[\\u00c0-\\uffff]"].join("|"), flags);
}

export class Scanner {
  readonly worth: Map<string, number>;
  readonly #pairs: Set<string>;
  readonly #words = new Map<string, Word>();
  readonly #sieve: RegExp;

  constructor(query: Query, worth: Map<string, number>) {
    this.worth = worth;
    this.#pairs = query.pairs;
    this.#sieve = sieveFor(worth.keys(), "gi");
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
    let previous = { parts: [] as string[], end: 0 };
    this.#eachWord(text, ({ terms, parts }, start, end) => {
      if (start > lineEnd) {
        line = { number: line.number, terms: [] };
        // Unsigned, the -1 of a last line without an end lies past every index.
        for (; start > lineEnd; line.number++) lineEnd = text.indexOf("\n", lineEnd + 1) >>> 0;
        scan.lines.push(line);
      }
      const gap =
        line.terms.length > 0 && start - previous.end < 30
          ? wordsOf(text.slice(previous.end, start)).length
          : 2;
      const before = gap > 1 ? [] : [...previous.parts.slice(gap - 2), ...(gap > 0 ? [""] : [])];
      if (before.length + parts.length > 1) this.#addPairs([...before, ...parts], scan.pairs);
      line.terms.push(...terms);
      previous = { parts, end };
    });
    return scan;
  }

  /** Visits the words that have a term. */
  #eachWord(text: string, visit: (word: Word, start: number, end: number) => void): void {
    const sieve = this.#sieve;
    for (sieve.lastIndex = 0; sieve.test(text); ) {
      let [start, end] = [sieve.lastIndex - 1, sieve.lastIndex];
      if (!isWordLetter(text.charCodeAt(start))) continue;
      while (start > 0 && isWordLetter(text.charCodeAt(start - 1))) start--;
      while (end < text.length && isWordLetter(text.charCodeAt(end))) end++;
      const word = this.#word(text.slice(start, end));
      if (word.terms.length > 0) visit(word, start, end);
      sieve.lastIndex = end;
    }
  }

  /** One word may stand between them. */
  #addPairs(parts: string[], pairs: Set<string>): void {
    parts.forEach((part, index) => {
      for (const next of this.worth.has(part) ? parts.slice(index + 1, index + 3) : []) {
        if (this.worth.has(next) && this.#pairs.has(`${part} ${next}`)) pairs.add(`${part} ${next}`);
      }
    });
  }

  #word(text: string): Word {
    const known = this.#words.get(text);
    if (known) return known;
    const word = { terms: termsOfWord(text).filter((term) => this.worth.has(term)), parts: partTerms(text) };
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
