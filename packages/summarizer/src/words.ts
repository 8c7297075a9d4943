// How text becomes search terms. Files, paths, commit subjects and queries all go through here.
import { stem } from "porter2";

/** Cheaper than Unicode's letter classes. What else it lets in is dropped once for each distinct word. */
const WORD = /[\w\u00c0-\u1fff\u2e80-\ud7ff\uf900-\ufdff\uff10-\uffdc]+/g;
const MAX_WORD = 100;
const MAX_CACHED = 200_000;

const cache = new Map<string, string[]>();

export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/** Scripts that are written without spaces are indexed by each letter and each pair. */
function unspaced(run: string): string[] {
  const letters = [...run];
  return [...letters, ...letters.slice(1).map((letter, index) => letters[index] + letter)];
}

function partsOf(word: string): { parts: string[]; others: string[] } {
  if (/^\w+$/.test(word))
    return { parts: word.match(/[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [], others: [] };
  const runs =
    /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;
  const plain = word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
  return {
    parts: plain.replace(runs, " ").match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu) ?? [],
    others: (plain.match(runs) ?? []).flatMap((run) => unspaced(run.replace(/\p{P}/gu, ""))),
  };
}

function split(word: string): string[] {
  const { parts, others } = partsOf(word);
  if (word.length > MAX_WORD) return others;
  const lower = parts.map((part) => part.toLowerCase());
  const telling = lower.filter((part) => part.length > (/^\d/.test(part) ? 2 : 1));
  return [...(lower.length > 1 ? [lower.join("")] : []), ...telling].map(stem).concat(others);
}

/** `parseHTTPHeaders` and `parse_http_header` both give the stem of the whole, and then those of its three parts. */
export function termsOfWord(word: string): string[] {
  const known = cache.get(word);
  if (known) return known;
  if (cache.size > MAX_CACHED) cache.clear();
  // A copy, since a slice would keep its whole file in memory.
  const own = Buffer.from(word).toString();
  const terms = split(own);
  cache.set(own, terms);
  return terms;
}

export const termsOf = (text: string): string[] => wordsOf(text).flatMap(termsOfWord);

export function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

export function countTerms(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [word, count] of tally(wordsOf(text))) {
    for (const term of termsOfWord(word)) counts.set(term, (counts.get(term) ?? 0) + count);
  }
  return counts;
}

/** What is stored in a term's place: seven characters of FNV-1a, so the index quotes no word of any file. */
export function termKey(term: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < term.length; index++)
    hash = Math.imul(hash ^ term.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36).padStart(7, "0");
}

/** A word's parts in their order, without the term for the whole. */
export function partTerms(word: string): string[] {
  const terms = termsOfWord(word);
  return terms.length > 1 ? terms.slice(1) : terms;
}
