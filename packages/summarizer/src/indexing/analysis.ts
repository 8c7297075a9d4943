// Computes everything that the index stores about one file. It can run on a worker thread.
import { termKey } from "@lorepin/core-store/internal";
import { type CodeSymbol, isDefinition, lastPart } from "../outline/outline.ts";
import { outlineSource } from "../outline/source.ts";
import { countTerms, type TermCount } from "./counting.ts";
import { linkWords } from "./link-words.ts";
import { extractLinks } from "./links.ts";
import { definitionTerm, encodePostings, prominence } from "./postings.ts";

export interface FileAnalysis {
  outline: string;
  /** JSON, stored apart from the outline because the import graph loads the links of many files. */
  links: string;
  linkWords: string;
  postings: string;
  /** How many terms the text has, and how many its symbols' names have. */
  words: number;
  names: number;
}

function definitionsOf(symbols: CodeSymbol[]): TermCount[] {
  const best = new Map<string, number>();
  for (const symbol of symbols.filter(isDefinition)) {
    const { name, owner } = symbol;
    const count = prominence(symbol);
    for (const form of [name, name.toLowerCase(), owner ? `${lastPart(owner)}.${name}` : name])
      best.set(form, Math.max(best.get(form) ?? 0, count));
  }
  return Array.from(best, ([name, count]) => ({ key: termKey(definitionTerm(name)), count }));
}

const total = (counts: TermCount[]): number => counts.reduce((sum, { count }) => sum + count, 0);

export async function analyse(path: string, text: string): Promise<FileAnalysis> {
  const outline = await outlineSource(path, text);
  const body = countTerms(text);
  const names = countTerms(outline.symbols.map(({ name }) => name).join(" "));
  const links = extractLinks(outline, text);
  return {
    outline: JSON.stringify(outline),
    links: JSON.stringify(links),
    linkWords: linkWords(links),
    postings: encodePostings({ body, names, definitions: definitionsOf(outline.symbols) }),
    words: total(body),
    names: total(names),
  };
}
