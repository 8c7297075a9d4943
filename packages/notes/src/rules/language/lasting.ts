// Decides whether a clause is an order about how to work that says that it lasts, and that can be understood alone.
import { type ParsedOrder, parseOrder, withoutLead } from "./orders.ts";
import {
  AFTER_OBJECT,
  ALWAYS,
  anyOf,
  FROM_NOW_ON,
  isWorkVerb,
  NEVER,
  POINTING,
  REPOSITORY_PART,
  STYLE,
  startsWithWorkVerb,
  WORKFLOW,
} from "./words.ts";

/** How a clause says that it lasts: by "from now on", or by another word such as "never". A release only ends rules. */
export type Lasting = "from-now-on" | "otherwise" | "release";

const IN_PROJECT = "(?:in|for|on) (?:this|our) (?:repo(?:sitory)?|project|code ?base|monorepo)";
const EVERY_STEP =
  "(?:before|after|with|for|on) (?:every|each|any) (?:\\w+ )?(?:commit|change|edit|push|pr|pull request|task|feature|fix|release)\\b";
/** "Whenever you are ready" and "whenever you can" mean once. */
const WHENEVER_YOU = "(?:whenever|(?:every|each|any) ?time) you (?!are|can|get|have|want|like|feel)";
const CONDITION =
  anyOf(`${WHENEVER_YOU}, ${EVERY_STEP}, ${IN_PROJECT}, (?:before|after|when|while) \\w+ing\\b,
  (?:before|after|when|if) (?:you|i (?:ask|say|tell))\\b, (?:if|when) (?:an?|the) (?:test|build|check|lint\\w*)s?\\b,
  (?:for|in) (?!the |this |that |an? |now)`);
/** Without a comma, only words such as these show that the condition has ended. */
const NEXT_ORDER =
  "(?:also|make sure|(?:tell|show|give|ask) me|(?:update|add|run|regenerate|rebuild|bump|write) (?:the|an?|tests)) ";
/** A phrase before an order that says when or where the agent is to follow it. */
const LEADING_CONDITION = new RegExp(
  `^(?:${CONDITION}[^,]{0,60}?(?:, | (?=(?:${ALWAYS}|${NEVER}|we|please) ))|(?:${EVERY_STEP}|${IN_PROJECT}) |${WHENEVER_YOU}\\S+ [^,]{1,60}? (?=${NEXT_ORDER}))`,
);

export const SAYS_FROM_NOW_ON: RegExp = new RegExp(`\\b${FROM_NOW_ON}(?![\\w-])`);
const SAYS_EVERY_TIME = new RegExp(
  `\\b(?:${WHENEVER_YOU}|${EVERY_STEP})|, (?:always|ever)\\W*$|^(?:we )?use [^,]+, never `,
);
const SAYS_IN_PROJECT = new RegExp(`\\b${IN_PROJECT}\\b`);
/** These make a ban last, and would not make a request last. */
const LASTING_BAN =
  /\b(?:any ?more|ever again|no longer|unless i (?:\w+ly )?(?:ask|say|tell)|without (?:asking|checking with me|my (?:\w+ )?(?:permission|approval|consent|ok)))\b/;
const LASTING_PERMISSION = /\b(?:now|again|any ?more|no longer|no more)\b/;
const GIT_STEP = anyOf("commit, (?:force[ -])?push, merge, rebase, amend, deploy, publish");
const BARE_GIT_STEP = new RegExp(`^${GIT_STEP}(?:t?ing)?(?: (?:and \\w+|now|again))*\\W*$`);
/** "You can push now" and "you can run the migrations now" say when, and not that it holds from now on. */
const isGoAhead = (order: string): boolean => BARE_GIT_STEP.test(order) || /^run .* now\W*$/.test(order);
/** "No more errors" is a report, so this must be about a style or about a step of the work. */
const NO_MORE = new RegExp(
  `^no more (?:(?:\\w+ )?${STYLE}(?=[,.!]|$| please| in )|(?:${GIT_STEP}t?|merg|rebas|us|add|edit|touch)ing\\b)`,
);
/** After "Rule:", words about these need no verb. */
const LABELLED =
  /^(?:(?:an?|one|new|general|house) )*rule: .*\b(?:commits?|prs?|pull requests?|branch names|changelog)\b/;

const OBJECT = new RegExp(`^\\S+(?: (?:sure|me)\\b)?(.*?)(?: ${AFTER_OBJECT}\\b|[,.;!]|$)`);
/** In "always build fails" the first word is no verb, since the sentence has another. */
const HAS_OWN_PREDICATE =
  /^(?!make sure|ensure|assume)\S+(?: (?!(?:that|what|how|why|whether|if|when\w*|where|which|because|since|as|unless|until|it|they|you|i|and|but)\b)[\w-]+)* (?:is|was|fails|failed|crashes|hangs)\b/;
/** An order in the passive, about something that the agent produces. */
const ABOUT_WORK = new RegExp(
  `^(?:(?:all|every|any|new|your|our|the) )*${anyOf(`commits?(?: messages?)?, prs?(?: titles| descriptions)?, pull requests?,
    branch(?:es| names), (?:code )?comments, answers, replies, code, changes`)} (?:should|must|needs? to|ha(?:ve|s) to|go(?:es)?) `,
);
/** After "in the future", these announce work that is still to come. */
const PLANNED_WORK = /^(?:add|build|create|develop|implement|make|migrate|move|remove|rewrite|upgrade) /;

const HAS_RESULT =
  /\b(?:so|that|which|to (?:avoid|ensure|make|prevent|use))\b|^(?:make|fix|change|set|(?:add|write|create) an?) /;

function isUnderstoodAlone(order: string): boolean {
  const object = order.match(OBJECT)?.[1] ?? "";
  const isClause = /^(?:check|verify|ensure|confirm|assume|make sure) that /.test(order);
  return (/^\S+ +\S/.test(order) || BARE_GIT_STEP.test(order)) && (isClause || !POINTING.test(object));
}

/** After the order, the words may be about its result: "add a hook so that it runs from now on", "save it for next time". */
function holdsFromNowOn(clause: string, { order, isBan, isPermission }: ParsedOrder): boolean {
  if (SAYS_FROM_NOW_ON.test(clause.slice(0, clause.length - order.length))) return true;
  const found = order.match(SAYS_FROM_NOW_ON);
  if (!found || HAS_RESULT.test(order.slice(0, found.index))) return false;
  return isBan || Boolean(isPermission) || !/future|next time|rule/.test(found[0]);
}

/** "Stop adding comments" is about a habit. "Stop updating the docs" can only end a rule, and "stop running" is about this moment. */
function lastingOfStop(order: string, isFromNowOn: boolean): Lasting | undefined {
  const [verb = ""] = order.split(" ");
  if (!verb.endsWith("ing") || !isWorkVerb(verb) || !isUnderstoodAlone(order.replace(/ so m\w+/, ""))) return;
  if (isFromNowOn) return "from-now-on";
  if (/^running the /.test(order)) return;
  return /^(?:(?:work|look|wait|generat)ing |\w+ (?:the|an?|now|and)\b)/.test(order)
    ? "release"
    : "otherwise";
}

/** An order in the passive is usually a requirement for the program, unless it is about a part of the repository. */
function isLastingPassive({ subject = "", order, isAbsolute }: ParsedOrder, isFromNowOn: boolean): boolean {
  const isByHand = /\bby hand\b/.test(order);
  // The subject may be a path in backticks, which is masked.
  const isAboutWork = REPOSITORY_PART.test(subject) || (isByHand && subject.endsWith("_"));
  return isAboutWork && (isAbsolute || isFromNowOn || isByHand);
}

function lastingOfOrder(
  clause: string,
  { order, isBan, isAbsolute, isWe }: ParsedOrder,
): Lasting | undefined {
  // "We never call the hook" is a finding.
  if (isWe && !/^(?:use|write|prefer) (?!the )/.test(order) && !WORKFLOW.test(order)) return undefined;
  const isConvention = SAYS_IN_PROJECT.test(clause) && (isWe || isBan || /^(?:use|prefer) /.test(order));
  const lasts =
    isAbsolute || isConvention || SAYS_EVERY_TIME.test(clause) || (isBan && LASTING_BAN.test(clause));
  return lasts ? "otherwise" : undefined;
}

/**
 * Judges a clause together with the rest of its sentence. `isListed` means that it is in a list of rules, and `hasReferent`
 * that the quotation will say what an "it" in the clause stands for.
 */
export function lastingOf(clause: string, { isListed = false, hasReferent = false }): Lasting | undefined {
  const [condition = ""] = withoutLead(clause).match(LEADING_CONDITION) ?? [];
  const body = withoutLead(withoutLead(clause).slice(condition.length));
  const parsed = parseOrder(body);
  const { order, isBan, isAbsolute, isWe } = parsed;
  const isFromNowOn = isListed || holdsFromNowOn(clause, parsed);
  if (parsed.topic && !isBan) return /, (?:but|only|just|except)\b/.test(body) ? undefined : "release";
  if (parsed.isPermission)
    return isFromNowOn || (LASTING_PERMISSION.test(`${clause} ${order}`) && (isBan || !isGoAhead(order)))
      ? "release"
      : undefined;
  if (parsed.isStop) return lastingOfStop(order, isFromNowOn);
  if (ABOUT_WORK.test(body) && (isFromNowOn || /(?:should|must) (?:always|never)/.test(body)))
    return isFromNowOn ? "from-now-on" : "otherwise";
  const hasVerb = isWorkVerb(order.split(" ")[0] ?? "");
  if (parsed.subject) return hasVerb && isLastingPassive(parsed, isFromNowOn) ? "otherwise" : undefined;
  if (NO_MORE.test(body) && hasVerb && isUnderstoodAlone(order))
    return isFromNowOn ? "from-now-on" : "otherwise";
  // In "whenever you add a flag, document it", the condition says what "it" is.
  const isClear = hasReferent || /\b(?:an?|the) /.test(condition) || isUnderstoodAlone(order);
  const isOrder = startsWithWorkVerb(order) || (/^no |avoid /.test(body) && hasVerb);
  if (!isOrder && LABELLED.test(clause) && !POINTING.test(body)) return "from-now-on";
  if (!isOrder || !isClear || HAS_OWN_PREDICATE.test(order)) return undefined;
  if (!isFromNowOn) return lastingOfOrder(clause, parsed);
  const isPlan = isWe || (!isBan && PLANNED_WORK.test(order) && !WORKFLOW.test(order));
  return isPlan && !isAbsolute && /\bfuture\b(?! reference)|next time/.test(clause)
    ? undefined
    : "from-now-on";
}
