// Compares short texts, such as a task and a commit's subject, by the words that say what they are about.

/** Words are compared by this much of their start, so that "migrate" matches "migration". */
const STEM = 5;
const EMPTY_WORD =
  /^(?:an?|the|to|of|in|on|for|and|is|are|it|its|we|us|our|i|you|let|s|please|now|with|new)$/;
/** These verbs stand for one another in tasks, requests and commits, and say nothing of the subject. */
const ADDS = /^(?:feat|wrote|written|made|(?:add|creat|writ|mak|implement)(?:e|s|es|ed|ing)?)$/;

export interface KeyWords {
  stems: Set<string>;
  /** It speaks of adding something. */
  adds: boolean;
}

const stemOf = (word: string): string =>
  /^[a-z]+$/.test(word) ? word.replace(/(?<=\w{3})(?:ing|ed|es|e|s)$/, "").slice(0, STEM) : word;

export function keyWordsOf(text: string): KeyWords {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stems = words.filter((it) => !EMPTY_WORD.test(it) && !ADDS.test(it)).map(stemOf);
  return { stems: new Set(stems), adds: words.some((it) => ADDS.test(it)) };
}

export const sharedCount = (a: KeyWords, b: KeyWords): number =>
  [...a.stems].filter((it) => b.stems.has(it)).length;

/** One word, such as "Test", is in too many texts to count unless it stands alone there too, or both add it. */
export function hasAllOf(words: KeyWords, wanted: KeyWords): boolean {
  const { size } = wanted.stems;
  const isTelling = size > 1 || (size === 1 && (words.stems.size === 1 || (words.adds && wanted.adds)));
  return isTelling && sharedCount(wanted, words) === size;
}

/** Whether a text says the same as another, with few words more. */
export const restates = (words: KeyWords, wanted: KeyWords): boolean =>
  hasAllOf(words, wanted) && wanted.stems.size * 4 >= words.stems.size * 3;
