// Finds the requests that would be a rule if the user kept making them: upkeep that goes with any work, and ways of working.
// Committing, pushing and releasing are not among them, since the user asks for those in order to say when.
import { ruleKey, type Statement } from "../rule.ts";
import { claimsOf } from "./meaning.ts";
import type { TypedSentence } from "./typed-text.ts";
import { ADDRESS, AFTER_OBJECT, anyOf, DO_NOT, FILLER, FOR_NOW, isQuestion, POINTING } from "./words.ts";

const MAX_LENGTH = 100;
const CLAUSE =
  /(?:^|(?<=[,;] | and | then | but | & | [-–—] ))\S.*?(?=[,;] (?!not )| (?:and|then|but|&|[-–—]) |[.!?]*$)/g;
const LEAD = new RegExp(
  `^(?:(?:${FILLER}|${ADDRESS}|(?:can|could) we|you forgot to|we (?:need to|should|must))\\b[,:]? *)*`,
);
const UPKEEP = new RegExp(
  `^(?:update|bump|regenerate|rebuild|add|write|(?:re-?)?run|lint|format|create(?= a (?:new )?branch)) (?:also )?(.+?)( ${AFTER_OBJECT}\\b.*)?$`,
);
const MISTYPED_UPDATE = /^(?:updat(?!e |e[ds] |ing)\w{0,2}|udpate|upate|updte|upadte) /;
const MANNER = new RegExp(
  `^(?:${DO_NOT}|stop \\w+ing|avoid|use|prefer|keep .* (?:short|brief|concise|simple|small)|be (?:more )?(?:brief|concise)|(?:answer|reply|respond|write) in|no(?: more)? \\w+s$)\\b`,
);
/** What follows a request's object if it holds for any work, such as "with the recent changes". */
const GENERAL_ENDING = new RegExp(
  `^(?: ${anyOf(`as well, too, please, accordingly, first, again, now, before, afterwards?, (?:if|as|where) (?:necessary|needed|required),
    (?:before|after|when) \\w+(?: \\w+)?, for (?:it|this|that|them),
    (?:with|for|to reflect|to match) (?:(?:the|this|these|your|our|all|recent|latest|new) )*(?:changes?|commits?|\\w*fix(?:es)?|work)`)})*$`,
);
/** What a project keeps up to date beside its code. A request to add to one counts, whatever is to be added. */
const COMPANION = anyOf(
  "change ?log, release ?notes, readme, docs, documentation, changeset, tests(?= for), branch(?= (?:to|for))",
);
const TO_COMPANION = new RegExp(
  `^(?:add|update|mention|document) .* (?:to|in) (?:the )?@?(${COMPANION})(?:\\.md)?\\b`,
);
const IS_COMPANION = new RegExp(`^(?:(?:the|an?|new) )*@?${COMPANION}\\b`);
/** Objects that are the task at hand, or the state of this conversation. */
const OF_THE_MOMENT =
  /^(?:|app|application|(?:dev)?server|script|command|plan|context|pr|branch|issue|ticket|cod|chang|me|todo|task|on|mor)$/;

function requestIn(text: string, plain: string): Statement | undefined {
  const [, object = "", ending = ""] = plain.match(UPKEEP) ?? [];
  const isManner = MANNER.test(plain);
  const [claim] = claimsOf(plain.replace(/^(\w+) also /, "$1 "));

  if (!claim || (!isManner && !object) || POINTING.test(isManner ? plain : object)) return undefined;
  const isAboutGit = plain.startsWith("create") || /^(?:commit|push)$/.test(claim.verb);
  if (OF_THE_MOMENT.test(claim.object) && !isAboutGit) return undefined;
  if (isManner)
    return text.length > MAX_LENGTH ? undefined : { kind: "request", key: topicKey(text, true), text };
  const request = text.slice(0, text.length - ending.length);
  if (request.length > MAX_LENGTH) return undefined;
  if (GENERAL_ENDING.test(ending)) return { kind: "request", key: topicKey(request), text: request };
  return IS_COMPANION.test(object + ending)
    ? { kind: "specific-request", key: topicKey(request), text: request }
    : undefined;
}

function topicKey(request: string, hasConditions = false): string {
  const [claim] = claimsOf(request.replace(/\bdocumentation\b/i, "docs"));
  return ruleKey(
    JSON.stringify([claim?.isBan, claim?.verb, claim?.object, hasConditions ? claim?.conditions : []]),
  );
}

/** Returns the requests in a sentence that could be repeated. Each is quoted without what ties it to its occasion. */
export function repeatableRequests({ text, plain }: TypedSentence): Statement[] {
  // In "it should build and run the tests", the second verb is the program's too.
  const hasSubject = /^(?:the|it|this|they|when|if|how|why|what)\b/.test(plain.replace(LEAD, ""));
  if (
    isQuestion(plain.replace(/\b(can|could) we\b/, "$1 you")) ||
    hasSubject ||
    FOR_NOW.test(plain.replace(/ for this\b/, ""))
  )
    return [];
  // What is to be added may have an "and" of its own, so this looks at the whole sentence.
  const companion = plain.replace(LEAD, "").match(TO_COMPANION)?.[1];
  if (companion) return [{ kind: "specific-request", key: topicKey(`update ${companion}`), text: companion }];
  return [...plain.matchAll(CLAUSE)].flatMap(({ 0: clause, index }): Statement | Statement[] => {
    const start = index + (clause.match(LEAD)?.[0].length ?? 0);
    const end = index + clause.length;
    const request = plain.slice(start, end);
    if (!MISTYPED_UPDATE.test(request)) return requestIn(text.slice(start, end), request) ?? [];
    // A mistyped request counts, but is not quoted.
    const corrected = request.replace(MISTYPED_UPDATE, "update ");
    const found = requestIn(corrected, corrected);
    return found ? { ...found, kind: "specific-request" } : [];
  });
}
