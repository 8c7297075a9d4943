// Where in a text the query's terms stand.
import { partTerms, termsOfWord, wordsOf } from "../words.ts";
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

const NOTHING: Word = { terms: [], parts: [""] };

export class Scanner {
  readonly worth: Map<string, number>;
  readonly #pairs: Set<string>;
  readonly #words = new Map<string, Word>();
  /** Passes whatever can hold a term. Splitting and stemming all the rest would be most of a search. */
  readonly #sieve: RegExp;

  constructor(query: Query, worth: Map<string, number>) {
    this.worth = worth;
    this.#pairs = query.pairs;
    // Stemming can change a word's last letter.
    const starts = [...worth.keys()]
      .filter((term) => /^\w+$/.test(term))
      .map((term) => term.slice(0, Math.max(2, Math.min(4, term.length - 1))));
    this.#sieve = new RegExp([...new Set(starts), "[\\u00c0-\\uffff]"].join("|"), "i");
  }

  termsIn(text: string): string[] {
    return this.#sieve.test(text) ? wordsOf(text).flatMap((word) => this.#word(word).terms) : [];
  }

  /** Each distinct term counts once. */
  worthOf(terms: Iterable<string>): number {
    return sum(Array.from(new Set(terms), (term) => this.worth.get(term) ?? 0));
  }

  scan(lines: string[]): Scan {
    const scan: Scan = { lines: [], pairs: new Set() };
    for (const [index, line] of lines.entries()) {
      if (!this.#sieve.test(line)) continue;
      const words = wordsOf(line).map((word) => this.#word(word));
      if (words.every((word) => word === NOTHING)) continue;
      const terms = words.flatMap((word) => word.terms);
      scan.lines.push({ number: index + 1, terms });
      if (terms.length > 1)
        this.#addPairs(
          words.flatMap(({ parts }) => parts),
          scan.pairs,
        );
    }
    return scan;
  }

  /** One word may stand between them. */
  #addPairs(parts: string[], pairs: Set<string>): void {
    for (const [index, part] of parts.entries()) {
      if (!this.worth.has(part)) continue;
      for (const next of parts.slice(index + 1, index + 3))
        if (next && this.#pairs.has(`${part} ${next}`)) pairs.add(`${part} ${next}`);
    }
  }

  #word(word: string): Word {
    const known = this.#words.get(word);
    if (known) return known;
    const terms = this.#sieve.test(word) ? termsOfWord(word).filter((term) => this.worth.has(term)) : [];
    const found = terms.length > 0 ? { terms, parts: partTerms(word) } : NOTHING;
    this.#words.set(word, found);
    return found;
  }
}

/** The line where the text has something that the query quotes. */
export function findLiteral(text: string, { literals }: Query): number | undefined {
  const lower = literals.length > 0 ? text.toLowerCase() : "";
  const index = literals.map((literal) => lower.indexOf(literal)).find((at) => at >= 0);
  return index === undefined ? undefined : lower.slice(0, index).split("\n").length;
}
