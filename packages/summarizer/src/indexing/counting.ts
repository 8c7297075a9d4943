// Counting terms touches every character, so words are cached by hash to avoid allocating a string for each one.
import { isWordLetter, splitWord, termKey } from "@lorepin/core-store/internal";

/** The size of the word cache. On a collision, the new word replaces the old one. */
const SLOTS = 1 << 16;
const MAX_TERMS = 300_000;

export interface TermCount {
  key: string;
  count: number;
}

/** For each slot, two hashes of its word. */
const hashes = new Int32Array(SLOTS * 2);
const countersAt = new Array<TermCount[]>(SLOTS).fill([]);
const counters = new Map<string, TermCount>();

function counterOf(term: string): TermCount {
  const counter = counters.get(term) ?? { key: termKey(term), count: 0 };
  counters.set(term, counter);
  return counter;
}

export function countTerms(text: string): TermCount[] {
  if (counters.size > MAX_TERMS) {
    counters.clear();
    hashes.fill(0);
  }
  const seen: TermCount[] = [];
  let start = 0;
  let hash = 0;
  let check = 0;
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : 0;
    if (isWordLetter(code)) {
      hash = Math.imul(hash ^ code, 0x01000193);
      check = (Math.imul(check, 31) + code) | 0;
      continue;
    }
    if (index > start) {
      const slot = (hash ^ (hash >>> 16)) & (SLOTS - 1);
      if (hashes[slot * 2] !== hash || hashes[slot * 2 + 1] !== check) {
        hashes[slot * 2] = hash;
        hashes[slot * 2 + 1] = check;
        // Force a copy, because a V8 string slice keeps the whole file in memory.
        countersAt[slot] = splitWord(` ${text.slice(start, index)}`.slice(1)).map(counterOf);
      }
      for (const counter of countersAt[slot] ?? []) if (counter.count++ === 0) seen.push(counter);
    }
    start = index + 1;
    hash = check = 0;
  }
  return seen.map((counter) => {
    const { key, count } = counter;
    counter.count = 0;
    return { key, count };
  });
}
