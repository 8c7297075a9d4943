import {
  isStopWord,
  oneWordOf,
  partTerms,
  searchWords,
  tally,
  termsOf,
  termsOfWord,
} from "@lorepin/core-store/internal";

/** A long report is reduced to this many of its most frequent terms. */
const MAX_TERMS = 80;
const MAX_NAMES = 60;

/** These words describe the task or the problem, and do not help to locate the code. */
const TASK_WORDS = new RegExp(
  `^${oneWordOf(`fix(?:e[ds])? add(?:s|ed|ing)? supports? us(?:e[ds]?|ing) remove update improve make allow avoid
    bug issue works? handl(?:e[ds]?|ing) implement(?:ed|ation)? defined feat perf refactor chore instead now new
    wrong(?:ly)? (?:in)?correct(?:ly)? fail(?:s|ed)? crash(?:e[ds])? code find`)}$`,
  "i",
);

/** "Where is X defined?" is treated as a search for X. */
const WHERE_DEFINED = /^(?:where is (\S+) (?:defined|declared)|(?:find (?:the )?)?definition of (\S+?))\??$/i;

/** The part of the code that a title puts first, as in "parser: skip blank lines" or "fix(parser): …". */
const SCOPE = /^\w+\((.*?)\)!?:|^([\w/ .-]{1,24}):\s/;

export interface CodeQuery {
  text: string;
  /** The first line of the query. */
  head: string;
  /** Each term with its weight, which is normally 1. */
  terms: Map<string, number>;
  /** Possible symbol names as they were typed, with their weights. */
  names: Map<string, number>;
  /** Terms that follow each other, as "first second". */
  pairs: Set<string>;
  /** The terms of the title's scope, if it has one. */
  scope: string[];
  /** Phrases that a file may contain verbatim, in lower case. */
  literals: string[];
  /** Whether the query is a single identifier. */
  isName: boolean;
  /** Whether the query continues after its first line, as a bug report does. */
  isReport: boolean;
}

const isKeyword = (word: string): boolean => !isStopWord(word);

function headTerms(head: string): Map<string, number> {
  const words = searchWords(head);
  const weights = new Map<string, number>();
  const raise = (term: string, weight: number): unknown =>
    weights.set(term, Math.max(weight, weights.get(term) ?? 0));
  for (const word of words.some(isKeyword) ? words.filter(isKeyword) : words) {
    for (const term of termsOfWord(word)) raise(term, TASK_WORDS.test(word) ? 0.25 : 1);
  }
  // "content type" is `contentType` in code.
  for (const [index, word] of words.slice(1).entries()) {
    const [joined] = termsOfWord(`${words[index]}_${word}`);
    if (joined && isKeyword(word) && isKeyword(words[index] ?? "")) raise(joined, 0.5);
  }
  return weights;
}

/** Weights the terms after the first line so that together they count about as much as that line. */
function restTerms(rest: string, headSize: number): [term: string, weight: number][] {
  const words = searchWords(rest).filter((word) => isKeyword(word) && !TASK_WORDS.test(word));
  const counts = [...tally(words.flatMap(termsOfWord))].sort((a, b) => b[1] - a[1]).slice(0, MAX_TERMS);
  const weights = counts.map(([, count]) => count / (count + 2));
  const scale = Math.min(2, Math.sqrt(Math.max(4, headSize)) / Math.hypot(...weights));
  return counts.map(([term], index) => [term, (weights[index] ?? 0) * scale]);
}

const IDENTIFIER = /(?<![\p{L}\p{N}_$])[\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|#|->)[\p{L}_$][\p{L}\p{N}_$]*)*/gu;
export const looksLikeCode = (name: string): boolean => /[_$]|\p{Lu}{2}\p{Ll}|\p{Ll}\p{Lu}/u.test(name);

/** Finds possible identifiers, each weighted by how likely it is to be code. */
function findNames(text: string): [name: string, weight: number][] {
  return [...text.matchAll(IDENTIFIER)].flatMap(({ 0: written, index }) => {
    const parts = written.split(/\.|::|#|->/);
    const isMarked = text[index - 1] === "`" || text[index + written.length] === "(";
    const members = parts.slice(1).map((part, at) => `${parts[at]}.${part}`);
    return [...members, ...parts].flatMap((name): [string, number][] => {
      // In `Rack::Utils.parse`, what comes first only says where to look.
      if (parts.length > 1) return [[name, name === members.at(-1) || name === parts.at(-1) ? 1 : 0.3]];
      if (isMarked || looksLikeCode(name)) return [[name, 1]];
      if (!isKeyword(name) || TASK_WORDS.test(name)) return [];
      return [[name, index > 0 && /^\p{Lu}/u.test(name) ? 0.6 : 0.2]];
    });
  });
}

function literalsIn(text: string): string[] {
  const quoted = Array.from(
    text.matchAll(/"([^"\n]{1,300})"|(?<!\w)'([^'\n]{1,300})'|“([^“”\n]{1,300})”/g),
    (match) => match.findLast(Boolean) ?? "",
  );
  const messages = Array.from(
    text.matchAll(/(?:Error|Exception|panic): (.{1,500})/g),
    ([, message = ""]) => message,
  );
  // Source code holds an error message without its interpolated values, so the fixed parts are searched too.
  const fixedParts = messages
    .flatMap((message) => message.split(/"[^"]*"|'[^']*'|\S*[\d/]\S*/))
    .filter((part) => part.trim().split(" ").length > 3);
  const whole = text.includes("\n") ? [] : [text];
  const isDistinct = (it: string): boolean =>
    it.length <= 300 && (it.split(" ").length >= 3 || (!it.includes(" ") && it.length >= 8));
  return [
    ...new Set(
      [...whole, ...messages, ...fixedParts, ...quoted].map((it) =>
        it
          .replace(/^[\s:,]+/, "")
          .trim()
          .toLowerCase(),
      ),
    ),
  ]
    .filter(isDistinct)
    .slice(0, 10);
}

/** Splits a query into the terms, names and quoted texts that search works with. */
export function parseCodeQuery(raw: string): CodeQuery {
  const text = raw.trim().match(WHERE_DEFINED)?.findLast(Boolean) ?? raw.trim();
  // The first line is capped, since a whole report may be pasted as one line.
  const head = text.match(/^.{0,300}(?!\S)|^.{0,300}/)?.[0] ?? "";
  const rest = text.slice(head.length);
  const isName = /^[`"']?[\p{L}\p{N}_$.:#]+(?:\(\))?[`"']?$/u.test(text);
  const terms = headTerms(head);
  const headSize = [...terms.values()].filter((weight) => weight === 1).length;
  for (const [term, weight] of restTerms(rest, headSize)) terms.set(term, weight + (terms.get(term) ?? 0));
  const names = new Map<string, number>();
  const inRest = findNames(rest).flatMap(([name, weight]) => (weight === 1 ? [[name, 0.3] as const] : []));
  for (const [name, weight] of [...findNames(head), ...inRest]) {
    if (names.size < MAX_NAMES)
      names.set(name, Math.max(isName && !/[.:#]/.test(text) ? 1 : weight, names.get(name) ?? 0));
  }
  if (isName && names.size === 0) names.set(text, 1);
  const sequence = searchWords(text).filter(isKeyword).flatMap(partTerms);
  const pairs = new Set(sequence.slice(1).map((term, index) => `${sequence[index]} ${term}`));
  const scope = termsOf(head.match(SCOPE)?.findLast(Boolean) ?? "");
  return {
    text,
    head,
    terms,
    names,
    pairs,
    scope,
    literals: literalsIn(text),
    isName,
    isReport: rest !== "",
  };
}
