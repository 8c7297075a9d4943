// Counting a file's terms is the one step that touches every letter. A word that was met before is known by its
// hash alone, so no string is made of it.
import { isWordLetter, splitWord, termKey } from "@lorepin/core-store/words";

/** A word takes the place of any other in its slot, which is then only learnt again. */
const SLOTS = 1 << 16;
const MAX_TERMS = 300_000;

export interface Counted {
  key: string;
  count: number;
}

/** For each slot, two hashes of its word. */
const hashes = new Int32Array(SLOTS * 2);
const countersAt = new Array<Counted[]>(SLOTS).fill([]);
const counters = new Map<string, Counted>();

function counterOf(term: string): Counted {
  const counter = counters.get(term) ?? { key: termKey(term), count: 0 };
  counters.set(term, counter);
  return counter;
}

/** Each distinct term of the text, by its key. */
export function countTerms(text: string): Counted[] {
  if (counters.size > MAX_TERMS) {
    counters.clear();
    hashes.fill(0);
  }
  const seen: Counted[] = [];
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
        // A copy, since a slice would keep its whole file in memory.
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
