// Finds the requests that would be a rule if the user kept making them. Agents follow such a rule unasked, so only what is
// listed here counts: harmless upkeep that goes with any work, and ways of working.
import { ruleKey, type Statement } from "../rule.ts";
import { type Claim, claimsOf, EDIT } from "./meaning.ts";
import type { TypedSentence } from "./typed-text.ts";
import {
  ADDRESS,
  AFTER_OBJECT,
  anyOf,
  DO_NOT,
  FILLER,
  FOR_NOW,
  isQuestion,
  isStyle,
  POINTING,
  REPOSITORY_PART,
} from "./words.ts";

const MAX_LENGTH = 100;
const CLAUSE =
  /(?:^|(?<=[,;] | and | then | but | & | [-–—] ))\S.*?(?=[,;] (?!not )| (?:and|then|but|&|[-–—]) |[.!?]*$)/g;
const LEAD = new RegExp(
  `^(?:(?:${FILLER}|${ADDRESS}|(?:can|could) we|you forgot to|we (?:need to|should|must))\\b[,:]? *)*`,
);
/** In "no need to build and run the tests" and "I'll commit and run the tests", the opening holds for both verbs. */
const SHARES_OPENING = new RegExp(
  `(?:^|[,;] )(?:i\\b(?!(?:'d like| want| need) you)|no need|${DO_NOT}(?! forget))[^,;]* (?:and|then|&) $`,
);

const SOME = "(?:(?:also|the|an?|new|some|other|all|our) )*@?";
/** It takes the common slips of the fingers too. */
const UPDATE = anyOf("updat(?!e[ds]|ing)\\w{0,2}, udpate, upate, updte, upadte, add, write, create");
const FORGOT = `(?:${DO_NOT} forget|(?:you )?forgot)(?: about)?`;
/** What follows a request's object if it holds for any work, such as "with the recent changes". */
const GENERAL_ENDING = `(?: ${anyOf(`as well, too, please, pls, accordingly, first, again, now, before, afterwards?,
  (?:if|as|where) (?:necessary|needed|required), (?:before|after|when) \\w+(?: \\w+)?,
  on (?:the )?(?:changed files|files (?:that )?you (?:changed|touched)),
  (?:with|for|to reflect|to match) (?:(?:the|this|these|your|our|all|recent|latest|new) )*(?:changes?|commits?|\\w*fix(?:es)?|work|it|this|that|them)`)})*$`;
const IS_GENERAL = new RegExp(`^${GENERAL_ENDING}`);
const ANY_ENDING = `(?: ${AFTER_OBJECT}\\b|$)`;

/** The ways to ask for something that is kept up to date beside the code. */
function written(names: string): string {
  const thing = `${SOME}${anyOf(names)}(?:\\.md)?(?: (?:entry|file))?`;
  return `(?:(?:${UPDATE}|${FORGOT}|needs) ${thing}|${thing}(?: needs? (?:an? )?(?:updat\\w+|entry)|(?<=entry)| please)|
    (?:add|put|note|mention|record|document) (?:it|this|that|the (?:changes?|fix)|an? (?:line|entry|note)) (?:to|in) ${thing}|
    make sure ${thing} (?:is|are) (?:updated|up to date))(?=${ANY_ENDING})`.replace(/\n */g, "");
}

/** The ways to ask for a check. One with a target of its own, such as "on prod", is another request. */
function check(names: string, verbs = "(?!)"): string {
  const thing = `${SOME}(?:(?:npm|pnpm|yarn|bun|npx|make|cargo|go) (?:run )?)?${anyOf(names)}`;
  return `(?:(?:re-?)?run ${thing}|(?:make sure|check) (?:that )?${thing} (?:still )?pass(?:es)?|${verbs}(?: it| this| the code)?)(?=${GENERAL_ENDING})`;
}

const RECORDS = Object.entries({
  "update the changelog": "change ?log",
  "update the release notes": "release[ _-]?notes",
  "update the readme": "readme",
  "update the docs": "docs, documentation",
});
/** Each kind of upkeep in its plain wording, with a pattern for all its wordings. */
const UPKEEP = [
  ...RECORDS.map(([wording, names]) => [wording, written(names)]),
  ["add a changeset", written("changeset")],
  ["add tests", written("(?:unit |regression )?tests?")],
  ["run the tests", check("(?:unit )?tests?, (?:full )?test suite, pytest, vitest, jest")],
  ["run the linter", check("lint(?:ers?|ing)?, eslint, ruff, clippy", "lint")],
  ["run the formatter", check("format(?:ter)?, prettier, (?:go|rust)?fmt, black", "format")],
  ["run the type checker", check("type[ -]?check(?:er|s)?, tsc, mypy", "type-?check")],
  ["create a branch", `create a (?:new )?branch(?= to | for |${GENERAL_ENDING})`],
].map(([wording = "", source]) => ({ wording, pattern: new RegExp(`^${source}`) }));
/** A request to add to a record counts, whatever is to be added. */
const ADDITIONS = RECORDS.map(([wording, names]) => ({
  wording,
  pattern: new RegExp(`^(?:add|update|mention|document|put|note) .* (?:to|in) (?:the )?@?${anyOf(names)}\\b`),
}));

const MANNER = new RegExp(`^(?:${DO_NOT}|stop|avoid|no|use|prefer|(?:answer|reply|respond|write) in) `);
const BREVITY =
  /^(?:be (?:more )?|keep (?:the |your )?(?:answers|replies|responses|comments|commit messages) )(?:short|brief|concise)$/;

/** To leave a file alone or to hold back with git does no harm. Other bans may, as "don't ask" does. */
const isHarmless = ({ isBan, verb, objectWords, conditions }: Claim, plain: string): boolean =>
  (isBan && /^(?:commit|push|amend)$/.test(verb)) ||
  (isBan && verb === EDIT && REPOSITORY_PART.test(plain)) ||
  (/^(?:us|answer)$/.test(verb) && isStyle(objectWords.join(" ")) && (isBan || conditions.length === 0));

function topicKey(request: string): string {
  const [claim] = claimsOf(request);
  const topic = claim && [claim.isBan, claim.verb, claim.object + claim.extension, claim.conditions];
  return ruleKey(topic ? JSON.stringify(topic) : request);
}

function upkeepIn(text: string): { wording: string; ending: string } | undefined {
  const plain = text.toLowerCase().replaceAll("’", "'").replaceAll("`", "");
  const found = UPKEEP.find(({ pattern }) => pattern.test(plain));
  return found && { wording: found.wording, ending: plain.replace(found.pattern, "") };
}

/** Returns what a request asks for, in words that can be compared with a rule's. */
export const plainWordingOf = (request: string): string => upkeepIn(request)?.wording ?? request;

function requestIn(text: string, plain: string): Statement[] {
  const upkeep = upkeepIn(text);
  if (upkeep) {
    const { wording, ending } = upkeep;
    const kind = IS_GENERAL.test(ending) ? "request" : "specific-request";
    return [{ kind, key: topicKey(wording), text: text.slice(0, text.length - ending.length) }];
  }
  const claims =
    text.length <= MAX_LENGTH && MANNER.test(plain) && !POINTING.test(plain) ? claimsOf(text) : [];
  const isManner = BREVITY.test(plain) || (claims.length > 0 && claims.every((it) => isHarmless(it, plain)));
  return isManner ? [{ kind: "request", key: topicKey(text), text }] : [];
}

/** Returns the requests in a sentence that could be repeated. Each is quoted without what ties it to its occasion. */
export function repeatableRequests({ text, plain }: TypedSentence): Statement[] {
  const body = plain.replace(LEAD, "");
  // In "it should build and run the tests", the second verb is the program's too.
  const hasSubject =
    /^(?:the|it|this|they|when|if|how|why|what)\b/.test(body) && !upkeepIn(body.replace(/[.!]$/, ""));
  if (
    isQuestion(plain.replace(/\b(can|could) we\b/, "$1 you")) ||
    hasSubject ||
    FOR_NOW.test(plain.replace(/ for this\b/, ""))
  )
    return [];
  const requests = [...plain.matchAll(CLAUSE)].flatMap(({ 0: clause, index }) => {
    if (SHARES_OPENING.test(plain.slice(0, index))) return [];
    const [start, end] = [index + (clause.match(LEAD)?.[0].length ?? 0), index + clause.length];
    return requestIn(text.slice(start, end), plain.slice(start, end));
  });
  // What is to be added may have an "and" of its own, so this looks at the whole sentence.
  const additions = ADDITIONS.filter(({ pattern }) => pattern.test(body))
    .map(({ wording }): Statement => ({ kind: "specific-request", key: topicKey(wording), text: wording }))
    .filter(({ key }) => !requests.some((it) => it.key === key));
  return [...requests, ...additions];
}
