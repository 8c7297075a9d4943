// Compares short texts, such as a task and a commit's subject, by the words that say what they are about.

/** Words are compared by this much of their start, so that "migrate" matches "migration". */
const STEM = 5;
/** These say nothing of the subject. The verbs are those that stand for one another in tasks, requests and commits. */
const EMPTY_WORD =
  /^(?:an?|the|to|of|in|on|for|and|is|are|it|its|we|us|our|i|you|let|s|please|now|with|new|feat|add(?:s|ed|ing)?|(?:creat|writ|mak)(?:e|es|ed|ing)|wrote|written|made|implement(?:s|ed|ing)?)$/;

export type KeyWords = Set<string>;

export const keyWordsOf = (text: string): KeyWords =>
  new Set(
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.filter((word) => !EMPTY_WORD.test(word))
      .map((word) =>
        /^[a-z]+$/.test(word) ? word.replace(/(?<=\w{3})(?:ing|ed|es|e|s)$/, "").slice(0, STEM) : word,
      ),
  );

export const sharedCount = (a: KeyWords, b: KeyWords): number => [...a].filter((it) => b.has(it)).length;

/** One word, such as "Test", is in too many texts to count unless it stands alone there too. */
export const hasAllOf = (words: KeyWords, wanted: KeyWords): boolean =>
  wanted.size > 0 && (wanted.size > 1 || words.size === 1) && sharedCount(wanted, words) === wanted.size;
