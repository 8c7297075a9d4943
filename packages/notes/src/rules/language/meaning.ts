// Reduces a rule to what it asks for and what it forbids, so that two rules can be compared.
import { parseOrder } from "./orders.ts";
import { AFTER_OBJECT, ALWAYS, FROM_NOW_ON, isWorkVerb, NEVER, RIVALS, stemOf } from "./words.ts";

/** One thing that a rule asks for or forbids. */
export interface Claim {
  isBan: boolean;
  /** A stem. Verbs that mean the same have the same one. */
  verb: string;
  /** The words of the verb's object, as they were written. */
  objectWords: string[];
  /** The object as one stem, so that "release notes" and "ReleaseNotes.md" are the same. */
  object: string;
  /** The stems of the other words, which say where or when it holds. */
  conditions: string[];
}

export const EDIT = "edit";
const SYNONYMS: [RegExp, string][] = [
  [/^(?:touch|modify|chang|alter|updat|rewrit|overwrit)$/, EDIT],
  [/^(?:writ|includ|put|creat|leav)$/, stemOf("add")],
  [/^(?:prefer|stick|indent)$/, stemOf("use")],
  [/^(?:reply|respond|speak|talk)$/, "answer"],
  [/^rerun$/, "run"],
];
const EMPTY_WORD = new RegExp(
  `^(?:${AFTER_OBJECT}|the|an?|any|all|my|our|your|you|i|new|other|ever|only|also|just|well|anything|files?|folders?|director(?:y|ies)|src|hand)$`,
);
const CLAUSE_END = new RegExp(
  `[,;:] | [-–—]+ | (?:but|because|since) | (?:and )?(?=(?:${ALWAYS}|${NEVER}|don'?t|do not) )|(?<!\\b(?:do|should|must)) (?=(?:not|instead of|rather than) )`,
);
const ALTERNATIVE = /^(?:and )?(?:not|never|instead of|rather than) (.*)/;
const OBJECT = new RegExp(
  `^(?:(?:to|in|on|into|with|under|inside|anything|the|(?:any )?files?) )*(.*?)(?: ${AFTER_OBJECT}\\b(?![-/])(.*))?$`,
);

const wordsOf = (text: string): string[] =>
  (text.replace(/(?<=\w)\.[a-z]{1,4}\b/g, "").match(/[a-z\d\u00c0-\uffff]+/g) ?? []).filter(
    (word) => !EMPTY_WORD.test(word),
  );

function claimOf(isBan: boolean, verb: string, rest: string, conditions: string[]): Claim {
  const [, object = "", tail = ""] = rest.match(OBJECT) ?? [];
  const hasNoObject = /^(?:before|after|without|unless|until|when|if)\b/.test(rest);
  const objectWords = hasNoObject ? [] : wordsOf(object);
  return {
    isBan,
    verb: SYNONYMS.find(([synonyms]) => synonyms.test(verb))?.[1] ?? verb,
    objectWords,
    object: stemOf(objectWords.join("")),
    conditions: [...conditions, ...wordsOf(hasNoObject ? rest : tail).map(stemOf)],
  };
}

/** Returns what an English instruction asks for and forbids. Other text has no claims. */
export function claimsOf(text: string): Claim[] {
  const plain = text
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(
      new RegExp(
        `\\b${FROM_NOW_ON}\\b[,:]?|\\b(?:in|for) this (?:repo\\w*|project|code ?base)|[\`"“”]|[.!?]+$`,
        "g",
      ),
      "",
    )
    .replace(/\b(prefer .*) over /, "$1 not ");
  const claims: Claim[] = [];
  let conditions: string[] = [];
  for (const clause of plain.split(CLAUSE_END).map((it) => it.trim())) {
    const { order, isBan } = parseOrder(clause);
    const [, verb = "", rest = ""] = order.match(/^(\S+) *(.*)/) ?? [];
    const [last, alternative] = [claims.at(-1), clause.match(ALTERNATIVE)?.[1]];
    if (isWorkVerb(verb)) claims.push(claimOf(isBan, stemOf(verb), rest, conditions));
    else if (last && alternative) claims.push(claimOf(true, last.verb, alternative, last.conditions));
    else if (!last && /^(?:before|after|when|if|for|in)/.test(clause))
      conditions = wordsOf(clause).map(stemOf);
  }
  return claims;
}

/** Whether `later` holds wherever `earlier` does. One with a condition of its own is only an exception. */
const covers = (later: Claim, earlier: Claim): boolean =>
  later.verb === earlier.verb && later.conditions.every((it) => earlier.conditions.includes(it));

const areRivals = (first: string, second: string): boolean =>
  first !== second && RIVALS.some((rivals) => [first, second].every((it) => rivals.map(stemOf).includes(it)));

function contradicts(later: Claim, earlier: Claim): boolean {
  if (!covers(later, earlier)) return false;
  if (later.isBan !== earlier.isBan) return later.object === earlier.object;
  return !later.isBan && areRivals(later.object, earlier.object);
}

/** Whether a later instruction takes an earlier one back. */
export const reverses = (later: Claim[], earlier: Claim[]): boolean =>
  later.some((claim) => earlier.some((it) => contradicts(claim, it)));

/** Whether a later instruction says what an earlier one does, in other words. */
export const restates = (later: Claim[], earlier: Claim[]): boolean =>
  later.length > 0 &&
  later.every((claim) =>
    earlier.some(
      (it) =>
        it.isBan === claim.isBan && it.object === claim.object && covers(claim, it) && covers(it, claim),
    ),
  );

/** Whether two instructions are about doing the same thing, whether they ask for it or forbid it. */
export const shareTopic = (first: Claim[], second: Claim[]): boolean =>
  first.some((claim) => second.some((it) => it.verb === claim.verb && it.object === claim.object));
