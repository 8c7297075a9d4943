// Reduces a rule to what it asks for and what it forbids, so that two rules can be compared.
import { parseOrder } from "./orders.ts";
import {
  AFTER_OBJECT,
  ALWAYS,
  FROM_NOW_ON,
  isStyle,
  isWorkVerb,
  NEVER,
  RIVALS,
  SCOPE,
  startsWithWorkVerb,
  stemOf,
} from "./words.ts";

/** One thing that a rule asks for or forbids. */
export interface Claim {
  isBan: boolean;
  /** A stem. Verbs that mean the same have the same one. */
  verb: string;
  /** The words of the verb's object, as they were written. */
  objectWords: string[];
  /** The object as one stem, so that "release notes" and "ReleaseNotes.md" are the same. A glob or a dotfile is whole. */
  object: string;
  /** The extension of the file that the object names, such as ".test.ts". */
  extension: string;
  /** It is about all things of a kind, as "the migrations" is and "the migration" is not. */
  isAll: boolean;
  /** The stems of the other words, which say where or when it holds. */
  conditions: string[];
  /** It only backs up the claim before it, as in "use pnpm, not npm". */
  isAlternative?: boolean;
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
  `^(?:${AFTER_OBJECT}|the|an?|any|all|my|our|your|you|i|new|other|ever|only|also|just|well|anything|files?|folders?|director(?:y|ies)|entr(?:y|ies)|src|hand)$`,
);
/** A clause keeps the word that joins it to the one before. */
const CLAUSE_END = new RegExp(
  `[,;:] | [-–—]+ | (?=(?:and|n?or|but|except|because|since) )| (?=(?:${ALWAYS}|${NEVER}|don'?t|do not) (?!be ))|(?<!\\b(?:do|should|must|and)) (?=(?:not|instead of|rather than) )`,
);
const ALTERNATIVE = /^(?:and )?(?:not|never|instead of|rather than) (.*)/;
const LIMIT = new RegExp(`^(?:but|except|only|just|${SCOPE})\\b`);
/** A reason or a remark, which has a subject of its own. */
const REMARK = /^(?:because|since|so|thanks|ok)\b|\b(?:it|they|that|this|we|i|you|is|are|was)\b/;
const OBJECT = new RegExp(
  `^(?:(?:to|in|on|into|with|under|inside|anything|the|(?:any )?files?) )*(.*?)(?: ${AFTER_OBJECT}\\b(?![-/])(.*))?$`,
);
const EXTENSION = /(?<=\w)(?:\.[a-z]\w*)+/g;

const wordsOf = (text: string): string[] =>
  (text.match(/[a-z\d\u00c0-\uffff]+/g) ?? []).filter((word) => !EMPTY_WORD.test(word));
const stemsOf = (text: string): string[] => wordsOf(text).map(stemOf);
const verbOf = (stem: string): string => SYNONYMS.find(([synonyms]) => synonyms.test(stem))?.[1] ?? stem;

function claimOf(isBan: boolean, stem: string, rest: string, conditions: string[]): Claim {
  const hasNoObject = /^(?:before|after|without|unless|until|when|if)\b/.test(rest);
  const [, object = "", tail = ""] = hasNoObject ? ["", "", rest] : (rest.match(OBJECT) ?? []);
  const name = object.replace(EXTENSION, "");
  const [verb, objectWords] = [verbOf(stem), wordsOf(name)];
  const isAdding = verb === stemOf("add");
  // All that is added is new, so there "new" limits nothing.
  const limits = rest.match(isAdding ? /\bafter\b/g : /\b(?:after|new|other|my)\b/g) ?? [];
  return {
    isBan,
    verb: isAdding && isStyle(objectWords.join(" ")) ? stemOf("use") : verb,
    objectWords,
    object: name.match(/\S*\*\S*|(?<!\S)\.\w\S*/)?.[0] ?? stemOf(objectWords.join("")),
    extension: object.match(EXTENSION)?.join("") ?? "",
    isAll: /[^s]s\b|^(?:an?|any|every) /.test(name),
    conditions: [...conditions, ...limits, ...stemsOf(tail)],
  };
}

const plainOf = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(
      new RegExp(
        `\\b${FROM_NOW_ON}\\b[,:]?|\\b(?:in|for) this (?:repo\\w*|project|code ?base)|[\`"“”]|[.!?]+$`,
        "g",
      ),
      "",
    )
    .trim();

/** Returns what an English instruction asks for and forbids. Other text has no claims. */
export function claimsOf(text: string): Claim[] {
  const claims: Claim[] = [];
  let conditions: string[] = [];
  const plain = plainOf(text).replace(/\b(prefer .*) over /, "$1 not ");
  for (const clause of plain.split(CLAUSE_END).map((it) => it.trim())) {
    const { order, isBan, isAbsolute, isPermission } = parseOrder(clause.replace(/^n?or /, ""));
    const [, verb = "", rest = ""] = order.match(/^(\S+) *(.*)/) ?? [];
    const [last, alternative] = [claims.at(-1), clause.match(ALTERNATIVE)?.[1]];
    // Such a clause is a further item of a list: "never edit the schema or the tests", "never push or merge".
    const isItem = last && !isBan && !isAbsolute && !isPermission;
    const isLimit = LIMIT.test(clause) || Boolean(last?.conditions[0] && /^(?:and|or) \w+ing\b/.test(clause));
    if (last && isLimit) last.conditions.push(...stemsOf(clause));
    if (isItem ? startsWithWorkVerb(order) : isWorkVerb(verb)) {
      const claim = claimOf(
        isBan || Boolean(last?.isBan && /^n?or /.test(clause)),
        stemOf(verb),
        rest,
        conditions,
      );
      claims.push({ ...claim, isAlternative: last && clause.endsWith(" instead") });
    } else if (!last) conditions = isLimit ? stemsOf(clause) : conditions;
    else if (alternative)
      claims.push({ ...claimOf(true, last.verb, alternative, last.conditions), isAlternative: true });
    else if (isItem && !isLimit && !REMARK.test(clause) && wordsOf(order).length > 0)
      claims.push({
        ...claimOf(last.isBan, last.verb, order, conditions),
        isAlternative: last.isAlternative,
      });
  }
  return claims;
}

/** "src/generated/client.ts" is the generated client and README.md the readme, but Dockerfile.dev is not the Dockerfile. */
const coversFile = ({ extension, objectWords }: Claim, earlier: Claim): boolean =>
  ["", earlier.extension].includes(extension) ||
  (earlier.extension === "" && (extension === ".md" || objectWords.length > 1));

/** Whether `later` holds wherever `earlier` does. One with a condition of its own is only an exception. */
const covers = (later: Claim, earlier: Claim): boolean =>
  later.verb === earlier.verb &&
  coversFile(later, earlier) &&
  later.conditions.every((it) => earlier.conditions.includes(it));

const areRivals = (first: string, second: string): boolean =>
  first !== second && RIVALS.some((rivals) => [first, second].every((it) => rivals.map(stemOf).includes(it)));

/** Whether two requests differ only in a choice between rivals, as "write commits in German" and "in English" do. */
function choosesOtherwise(later: Claim, earlier: Claim): boolean {
  const wordsIn = ({ verb, objectWords, conditions }: Claim): string[] =>
    [verb, ...objectWords.map(stemOf), ...conditions].filter((word) => !/^\d+$/.test(word));
  const old = wordsIn(earlier);
  const [choice, another] = wordsIn(later).filter((word) => !old.includes(word));
  return choice !== undefined && !another && old.some((word) => areRivals(choice, word));
}

function contradicts(later: Claim, earlier: Claim): boolean {
  if (later.isBan === earlier.isBan) return !later.isBan && choosesOtherwise(later, earlier);
  return covers(later, earlier) && later.object === earlier.object && (later.isAll || !earlier.isAll);
}

/** Whether a later instruction takes back all that an earlier one says. */
export function reverses(later: Claim[], earlier: Claim[]): boolean {
  const parts: Claim[][] = [];
  for (const claim of earlier) claim.isAlternative ? parts.at(-1)?.push(claim) : parts.push([claim]);
  const isReversed = (it: Claim): boolean => later.some((claim) => contradicts(claim, it));
  return parts.length > 0 && parts.every((part) => part.some(isReversed));
}

/** Returns a test of whether words such as "scratch the rule about pushing" name a rule, if the text is of that kind. */
export function retractionIn(text: string): ((rule: Claim[]) => boolean) | undefined {
  // For a retraction, `isBan` means that something is no longer needed, which cannot end a ban.
  const { topic, isBan: isNeedless } = parseOrder(plainOf(text));
  if (topic === undefined) return undefined;
  const named = stemsOf(topic.replace(/\b(?:not|never|always|no)\b/g, "")).map(verbOf);
  // "What I said about the commit" is about one thing, and neither about committing nor about all commits.
  const isOne = /^the .*[^s]$/.test(topic.replace(/ (?:any ?more|now)$/, ""));
  const isNamed = ({ isBan, verb, objectWords, extension, isAll, conditions }: Claim): boolean => {
    const object = objectWords.map(stemOf).map(verbOf);
    const own = [verb, ...object, ...stemsOf(extension), ...conditions, stemOf("use"), stemOf("add")];
    const isByVerb = named.includes(verb) && !isNeedless && !isOne;
    const isByObject = object.length > 0 && object.every((it) => named.includes(it)) && !(isAll && isOne);
    return !(isNeedless && isBan) && (isByVerb || isByObject) && named.every((it) => own.includes(it));
  };
  return (rule) => rule.some(isNamed);
}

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
  first.some((claim) =>
    second.some((it) => it.object === claim.object && (covers(claim, it) || covers(it, claim))),
  );
