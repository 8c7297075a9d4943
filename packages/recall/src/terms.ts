// Splits a text or a query into terms. Unlike in code search, small numbers, symbols and operators count too.
import { isStopWord, memoize, searchWords, splitWord } from "@lorepin/core-store/internal";

const MAX_QUERY_TERMS = 40;
const MAX_CACHED = 20_000;
/** Emoji, and letters beyond the first plane. */
const SIGNS = /[\u2190-\u2bff]|[\ud800-\udbff][\udc00-\udfff]/g;
const OPERATORS = /[-=<>!&|?+*:.#/%^~@$]{2,3}/g;
/** There is no stemmer for most languages, and most of them inflect at the end. */
const STEM_LETTERS = 5;

/** A question asks "did we choose", and the answer says "chose". No stemmer joins those. */
const BASE_FORMS = new Map(
  `begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, child children,
  choose chose chosen, come came, draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen, feel felt,
  find found, fly flew flown, forget forgot forgotten, freeze froze frozen, get got gotten, give gave given,
  go went gone, grow grew grown, hang hung, hear heard, hide hid hidden, hold held, keep kept, know knew known,
  lose lost, make made, mean meant, meet met, override overrode overridden, pay paid, rebuild rebuilt,
  rewrite rewrote rewritten, run ran, say said, see saw seen, sell sold, send sent, show shown, sleep slept,
  speak spoke spoken, spend spent, stick stuck, take took taken, teach taught, tell told, think thought,
  throw threw thrown, understand understood, win won, write wrote written`
    .split(/,\s+/)
    .flatMap((forms) => forms.split(" ").map((form, _, [base = ""]) => [form, base] as const)),
);

/** Maps the term of a long word to that of the abbreviation which programmers use for it. */
const SHORT_FORMS = new Map(
  `argument arg, authentication auth, authorization auth, configuration config, database db, dependency dep,
  development dev, directory dir, documentation doc, environment env, implementation impl, initialize init,
  library lib, parameter param, performance perf, postgresql postgres, production prod,
  repository repo, specification spec, synchronize sync`
    .split(/,\s+/)
    .map((pair) => pair.split(" ").map((word) => splitWord(word)[0] ?? word) as [string, string]),
);

/** A stemmer leaves the s on a word without a vowel, such as JWTs. */
const baseOf = (word: string): string =>
  BASE_FORMS.get(word.toLowerCase()) ??
  (word.endsWith("s") && /^(?:[A-Z]{2,}|[b-df-hj-np-rt-xz]{2,})s$/.test(word) ? word.slice(0, -1) : word);

const termsOfProse = memoize((word): string[] => {
  const terms = splitWord(baseOf(word));
  if (word.length <= 3 && terms.length < 2 && (terms.length === 0 || /\d/.test(word)))
    return [word.toLowerCase()];
  const [term = ""] = terms;
  const short = SHORT_FORMS.get(term);
  if (short) return [...terms, short];
  return term.length >= STEM_LETTERS && word.charCodeAt(0) > 0x36f
    ? [...terms, `${term.slice(0, STEM_LETTERS)}*`]
    : terms;
}, MAX_CACHED);

export function termsIn(text: string): string[] {
  const terms: string[] = [];
  // `flatMap` takes twice as long, and this runs for every word of the index.
  for (const word of searchWords(text)) for (const term of termsOfProse(word)) terms.push(term);
  return terms.concat(text.match(SIGNS) ?? [], text.match(OPERATORS) ?? []);
}

/** Returns a query's terms in order. Stop words and punctuation only count if the query has nothing else. */
export function queryTerms(query: string): string[] {
  const significant = searchWords(query).filter(
    (word) => !isStopWord(word) && !/^(?:[stmd]|ll|re|ve)$/.test(word),
  );
  const operators = query.match(/(?<=[A-Za-z])\+\+/g) ?? [];
  const terms = [...significant.flatMap(termsOfProse), ...(query.match(SIGNS) ?? []), ...operators];
  return terms.length > 0 ? terms : termsIn(query);
}

/** Drops repeats. Of a long query it keeps the longest terms, which tend to be the rarest. */
export const distinctTerms = (terms: string[]): string[] =>
  [...new Set(terms)].sort((a, b) => b.length - a.length).slice(0, MAX_QUERY_TERMS);

/** The words that `queryTerms` left out, in lower case, each with its term. */
export function stopWordsIn(query: string, terms: string[]): [word: string, term: string][] {
  const words = new Set(searchWords(query.slice(0, 500).toLowerCase()).filter(isStopWord));
  return Array.from(words, (word): [string, string] => [word, termsOfProse(word)[0] ?? ""]).filter(
    ([, term]) => !terms.includes(term),
  );
}
