// The terms of a prompt that say what it is about.
import { isStopWord, searchWords, tally } from "@lorepin/core-store/internal";
import { termsIn } from "../terms.ts";

const MAX_TERMS = 40;

/** Anyone's requests have these words, whatever they are about. A young project has too few to learn that from. */
const EVERYDAY = new Set(
  termsIn(`actually add again agent ahead already always another anything ask back bad better bit both branch break bug call case
    change check claude code come commit continue correct create current done earlier else error even ever every everything
    exist explain fail file find fine finish first fix follow function get git give go good great happen help here idea implement
    improve instead issue keep know last later leave let like line little ll look lot make many main master maybe merge more move much must
    need never new next nothing now ok okay old one other out over own pick plan please problem project properly pull push put re
    really remove resume right run same say see seem show small something start step still stop sure take task tell test
    thank thing think time today try two update use ve want way well work write wrong yes yesterday yet`),
);

/** Numbers and single characters are shared by chance, and Japanese writes its grammar in hiragana. */
const isTopic = (term: string): boolean =>
  term.length > 1 && !/^\d+$|[\u3041-\u309f]/.test(term) && !EVERYDAY.has(term);

/** How often each topic occurs in a text. */
export const topicsIn = (text: string): Map<string, number> =>
  tally(
    searchWords(text)
      .filter((word) => !isStopWord(word))
      .flatMap(termsIn)
      .filter(isTopic),
  );

/** A prompt's topics with their weights. Of a long one it keeps the most frequent, and then the longest. */
export function promptTopics(prompt: string): Map<string, number> {
  const counted = [...topicsIn(prompt)].sort((a, b) => b[1] - a[1] || b[0].length - a[0].length);
  return new Map(counted.slice(0, MAX_TERMS).map(([term, count]) => [term, count / (count + 1)]));
}
