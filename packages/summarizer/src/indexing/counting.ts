// Counting a file's terms is the one step that touches every letter. A word that was met before is known by its
// hash alone, so no string is made of it.
import { isWordLetter, splitWord, termKey } from "../words.ts";

const MAX_WORDS = 300_000;

export interface Counted {
  key: string;
  count: number;
}

interface Word {
  /** A second hash, since words do share the first. */
  check: number;
  counters: Counted[];
}

const [words, terms] = [new Map<number, Word>(), new Map<string, Counted>()];

function counterOf(term: string): Counted {
  const counter = terms.get(term) ?? { key: termKey(term), count: 0 };
  terms.set(term, counter);
  return counter;
}

function learn(slice: string, hash: number, check: number): Word {
  // A copy, since a slice would keep its whole file in memory.
  const word = { check, counters: splitWord(` ${slice}`.slice(1)).map(counterOf) };
  words.set(hash, word);
  return word;
}

/** Each distinct term of the text, by its key. */
export function countTerms(text: string): Counted[] {
  if (words.size > MAX_WORDS) for (const map of [words, terms]) map.clear();
  const seen: Counted[] = [];
  let [start, hash, check] = [0, 0, 0];
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : 0;
    if (isWordLetter(code)) {
      // Within 30 bits, V8 keeps a number off the heap.
      hash = Math.imul(hash ^ code, 0x01000193) & 0x3fffffff;
      check = (Math.imul(check, 31) + code) & 0x3fffffff;
      continue;
    }
    if (index > start) {
      const known = words.get(hash);
      const { counters } = known?.check === check ? known : learn(text.slice(start, index), hash, check);
      for (const counter of counters) if (counter.count++ === 0) seen.push(counter);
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
