// How text becomes search terms. Files, paths, messages, commit subjects and queries all go through here.
import { stem } from "porter2";
import { memoize } from "./memoize.ts";

/** This is faster than Unicode's letter classes. `splitWord` drops the other characters that it matches. */
const WORD = /[\w\u00c0-\u1fff\u2e80-\ud7ff\uf900-\ufdff\uff10-\uffdc]+/g;
const MAX_WORD = 100;
/** In a script without spaces a word is a whole paragraph. */
const MAX_UNSPACED = 5000;
const MAX_CACHED = 20_000;

const STOP_WORDS = new Set(
  `a about after all also am an and any are as at be because been before being but by can could did do does doesn don
  during each for from had has have how i if in into is isn it its just me my no not of on only or our should so some
  such than that the their them then there these they this those through to too up us very via was we were what when
  where whether which while who why will with without would you your`.split(/\s+/),
);

const KEY_LETTERS = "0123456789abcdefghijklmnopqrstuv";

const ASCII = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/** Whether a UTF-16 code unit can be part of a word. */
export const isWordLetter = (code: number): boolean =>
  code < 128 ? ASCII[code] === 1 : String.fromCharCode(code).search(WORD) === 0;

/** Whether an English word is too common to search for. */
export const isStopWord = (word: string): boolean => STOP_WORDS.has(word.toLowerCase());

/** The words of a text, as they are written. */
export const searchWords = (text: string): string[] => text.match(WORD) ?? [];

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

const stemOf = memoize((part) => stem(part.toLowerCase()), MAX_CACHED);

/** A word's terms. `parseHTTPHeaders` and `parse_http_header` both give the whole's stem, then their parts' stems. */
export function splitWord(word: string): string[] {
  if (/^[a-z]{2,100}$/.test(word)) return [stemOf(word)];
  const { parts, others } = partsOf(word.slice(0, MAX_UNSPACED));
  if (word.length > MAX_WORD) return others;
  const terms = parts.length > 1 ? [stem(parts.join("").toLowerCase())] : [];
  // One letter or a number of two digits says nothing.
  for (const part of parts) if (part.length > (/^\d/.test(part) ? 2 : 1)) terms.push(stemOf(part));
  return others.length > 0 ? [...terms, ...others] : terms;
}

/** `splitWord` with a cache. */
export const termsOfWord = memoize(splitWord, MAX_CACHED);

/** The search terms of a text. */
export const termsOf = (text: string): string[] => searchWords(text).flatMap(termsOfWord);

/** Counts how often each key occurs. */
export function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** What is stored in a term's place: seven characters of FNV-1a, so the index quotes no word of any file. */
export function termKey(term: string): string {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < term.length; index++)
    hash = Math.imul(hash ^ term.charCodeAt(index), 0x01000193);
  const letter = (shift: number): number => KEY_LETTERS.charCodeAt((hash >>> shift) & 31);
  return String.fromCharCode(
    letter(0),
    letter(5),
    letter(10),
    letter(15),
    letter(20),
    letter(25),
    letter(30),
  );
}

/** A word's parts in their order, without the term for the whole. */
export function partTerms(word: string): string[] {
  const terms = termsOfWord(word);
  return terms.length > 1 ? terms.slice(1) : terms;
}

/** BM25's inverse document frequency, for a term that `having` of `all` texts contain. */
export const rarity = (having: number, all: number): number =>
  Math.log(1 + (Math.max(0, all - having) + 0.5) / (having + 0.5));
