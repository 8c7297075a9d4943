// Decides whether a sentence is a standing instruction. It must be an order to the agent, about how to work, that says
// that it lasts, and that can be understood alone.
import type { TypedSentence } from "./typed-text.ts";
import {
  ADDRESS,
  AFTER_OBJECT,
  ALWAYS,
  anyOf,
  DO_NOT,
  FILLER,
  FOR_NOW,
  FROM_NOW_ON,
  isWorkVerb,
  NEVER,
  POINTING,
  startsWithWorkVerb,
} from "./words.ts";

/** A longer sentence is a description, and would crowd every brief. */
const MAX_LENGTH = 300;
const pattern = (source: string, flags = ""): RegExp => new RegExp(source, flags);

const IN_PROJECT = "(?:in|for|on) (?:this|our) (?:repo(?:sitory)?|project|code ?base|monorepo)";
const EVERY_TIME = `${anyOf(`(?:whenever|(?:every|each|any) ?time) you,
  (?:before|after|with|for|on) (?:every|each|any) (?:\\w+ )?(?:commit|change|edit|push|pr|pull request|task|feature|fix|release)`)}\\b`;
/** A phrase before an order that says when or where the agent is to follow it. */
const CONDITION = anyOf(`${EVERY_TIME}, ${IN_PROJECT}, (?:before|after|when|while) \\w+ing\\b,
  (?:before|after|when|whenever|if) (?:you|i (?:ask|say|tell))\\b, (?:for|in) (?!the |this |that |an? |now)`);

const CLAUSE_START = pattern(
  `^|[,;:(] *| [-–—]+ |\\b(?=(?:and|but|so|also|btw|please|${FROM_NOW_ON}|${ALWAYS}|${NEVER})\\b)`,
  "g",
);
const FILLERS = pattern(`^(?:${FILLER}\\b[,:!]? *)*`);
const LEAD = pattern(`^(?:(?:${FILLER}|${FROM_NOW_ON}|${ADDRESS}|only)\\b[,:]? *)*`);
const LEADING_CONDITION = pattern(`^${CONDITION}[^,]{0,60}?(?:, | (?=(?:${ALWAYS}|${NEVER}|we|please) ))`);
const ORDER = pattern(
  `^(we (?:should |must |will |are to )?)?(?:(${ALWAYS}|${NEVER})|(${DO_NOT}|(?:you )?(?:should|must) ?n[o']?t|no longer))? *(?:(?:${ADDRESS}|forget to|only|just|please) )*(.*)`,
);
const SAYS_FROM_NOW_ON = pattern(`\\b${FROM_NOW_ON}(?![\\w-])`);
/** These make a ban last, and would not make a request last. */
const LASTING_BAN =
  /\b(?:any ?more|ever again|no longer|unless i (?:\w+ly )?(?:ask|say|tell)|without (?:asking|checking with me|my (?:\w+ )?(?:permission|approval|consent|ok)))\b/;
const [SAYS_EVERY_TIME, SAYS_IN_PROJECT] = [pattern(`\\b${EVERY_TIME}`), pattern(`\\b${IN_PROJECT}\\b`)];
const OBJECT = pattern(`^\\S+(?: (?:sure|me)\\b)?(.*?)(?: ${AFTER_OBJECT}\\b|[,.;!]|$)`);
const QUESTION =
  /^(?:why|what|how|when (?:do|did|should|will)|where|which|who|should|shall|does|did|do (?:you|we|i)|is|are)\b/;

/** Words that show that an order is about the agent's way of working, and not about the program. */
const WORKFLOW = pattern(
  `\\b${anyOf(`commit\\w*, push\\w*, merg\\w+, rebas\\w+, amend, git, branch\\w*, prs?, pull requests?, deploy, publish, touch, edit,
    modify, tests?, lint\\w*, format+er, prettier, typecheck, changelog, readme, docs, comments, generated, dependenc\\w+, p?npm, yarn,
    ask\\w*, me, my, you, your`)}\\b`,
);
/** Words that describe the program: its users, its screens, or a case that it meets. */
const ABOUT_PROGRAM =
  /\b(?:users?|customers?|buttons?|modal|dialog|page|screen|click\w*|(?:if|when|whenever) (?:the|an?|it|its|there|they))\b/;
/** A request for something new, or a statement of what it should do. The orders after it are its requirements. */
const SPECIFICATION =
  /\b(?:(?:write|create|build|implement|add|make|design|need|want) (?:me )?an?|implement|(?<!\b(?:you|we|i) )(?:should|must|needs to|has to))\b/;
/** Words that set a remark apart from the task before it. */
const ASIDE = /\b(?:btw|by the way|in general|remember|thing|please)\b/;
/** An order in the passive, about something that the agent produces. */
const ABOUT_WORK = pattern(
  `^(?:(?:all|every|any|new|your|our|the) )*${anyOf(`commits?(?: messages?)?, prs?(?: titles| descriptions)?, pull requests?,
    branch(?:es| names), (?:code )?comments, answers, replies, code, changes`)} (?:should|must|needs? to|ha(?:ve|s) to|go(?:es)?) `,
);
const PERMISSION = pattern(
  `^(?:${anyOf(`you (?:can|may)(?!'| not), you(?:'re| are) (?:now )?(?:allowed|free) to, it(?:'?s| is) (?:now )?(?:ok|okay|fine) to,
    feel free to, (?:you |we )?(?:${DO_NOT}|no longer) (?:need|have) to, (?:there(?:'s| is) )?no (?:more )?need to`)})(?: now)? (.*)`,
);
const LASTING_PERMISSION = /\b(?:now|again|any ?more|no longer|no more)\b/;

/** How an order says that it lasts: by "from now on", by another word such as "never", or not at all. */
type Lasting = "from-now-on" | "otherwise" | "release" | undefined;

function isUnderstoodAlone(order: string): boolean {
  const object = order.match(OBJECT)?.[1] ?? "";
  const isClause = /^(?:check|verify|ensure|confirm|assume|make sure) that /.test(order);
  return /^\S+ +\S/.test(order) && (isClause || !POINTING.test(object));
}

/** "Stop adding comments" is about a habit. "Stop running the server" is about this moment, unless a rule asked for it. */
function lastingOfStop(order: string, isFromNowOn: boolean): Lasting {
  const [verb = "", next = ""] = order.split(" ");
  if (!verb.endsWith("ing") || !isWorkVerb(verb) || !isUnderstoodAlone(order.replace(/ so m\w+/, ""))) return;
  if (isFromNowOn) return "from-now-on";
  return /^(?:the|an?|on|at|for|now|and)\b/.test(next) ? "release" : "otherwise";
}

/** Judges a clause without its fillers, together with the rest of its sentence. */
function lastingOf(clause: string, isListed: boolean): Lasting {
  const isFromNowOn = isListed || SAYS_FROM_NOW_ON.test(clause);
  const body = clause.replace(LEAD, "").replace(LEADING_CONDITION, "").replace(LEAD, "");
  const permitted = body.match(PERMISSION)?.[1];
  if (permitted) return isFromNowOn || LASTING_PERMISSION.test(clause) ? "release" : undefined;
  if (/^(?:stop|quit) /.test(body)) return lastingOfStop(body.slice(5), isFromNowOn);
  if (ABOUT_WORK.test(body) || /^no (?!need|one|longer)\w/.test(body))
    return isFromNowOn
      ? "from-now-on"
      : /(?:should|must) (?:always|never)/.test(body)
        ? "otherwise"
        : undefined;
  const [, we, always, ban, order = ""] = body.match(ORDER) ?? [];
  // In "whenever you add a flag, document it", the condition says what "it" is.
  const hasCondition =
    LEADING_CONDITION.test(clause.replace(LEAD, "")) && /^\w+ you /.test(clause.replace(LEAD, ""));
  if (!startsWithWorkVerb(order) || !(hasCondition || isUnderstoodAlone(order))) return undefined;
  // "In the future we will add…" is a plan, and "we never call the hook" a finding.
  if (we && /\bfuture\b|next time/.test(clause) && !always) return undefined;
  if (isFromNowOn) return "from-now-on";
  if (we && !/^(?:use|write|prefer) (?!the )/.test(order) && !WORKFLOW.test(order)) return undefined;
  const isConvention =
    SAYS_IN_PROJECT.test(clause) && Boolean(we || ban || /^(?:use|prefer|avoid) /.test(order));
  const lasts = always || isConvention || SAYS_EVERY_TIME.test(clause) || (ban && LASTING_BAN.test(clause));
  return lasts ? "otherwise" : undefined;
}

/**
 * Whether a clause can be an order of its own after these words. After a subject or a modal verb it is their predicate, as
 * in "the tests always run twice" and "it should never push".
 */
function followsAsOrder(before: string, clause: string): boolean {
  const last = before.split(/[,;:(]| [-–—]+ /).at(-1) ?? "";
  if (QUESTION.test(last.trim().replace(FILLERS, ""))) return false;
  if (last.replace(FILLERS, "").trim() === "" || pattern(`^(?:${FILLER}|${FROM_NOW_ON})\\b`).test(clause))
    return true;
  const hasSubject = /^\s*(?:the|an?|my|our|it|this|that|i|we|you|they|when|if)\b|\b(?:make|let|have|that)\b/;
  return (
    !hasSubject.test(last) && !/(?:[^s]s|\b(?:to|should|must|will|would|can|it|i|we|you|they)) $/.test(last)
  );
}

/** Whether an order that lasts only by "always" or the like may instead be a requirement for the program. */
function mayBeRequirement(clause: string, before: string, earlier: string): boolean {
  const isJoined = before.replace(FILLERS, "").trim() !== "";
  // The subject of "the jobs start and never run tests" holds for both verbs.
  const hasSubject = /^(?:the|an?|my|our|it|they|when|if|after|on|once)\b/.test(before.replace(FILLERS, ""));
  if (isJoined && (SPECIFICATION.test(before) || hasSubject) && !ASIDE.test(clause)) return true;
  if (WORKFLOW.test(clause)) return false;
  return ABOUT_PROGRAM.test(clause) || ((isJoined || SPECIFICATION.test(earlier)) && !ASIDE.test(clause));
}

/**
 * Finds the standing instruction in a sentence, or the words that take one back. `earlier` is the message up to the sentence.
 * The quotation starts with the instruction's clause, and runs to the end of the sentence.
 */
export function standingInstruction(
  { text, plain, standing }: TypedSentence,
  earlier: string,
): { kind: "rule" | "release"; text: string } | undefined {
  const isAsking = plain.endsWith("?") && !/\b(?:can|could|would|will) you\b/.test(plain);
  if (isAsking || plain.endsWith(":") || FOR_NOW.test(plain) || FOR_NOW.test(earlier.slice(0, 30)))
    return undefined;
  for (const match of plain.matchAll(CLAUSE_START)) {
    const start = match.index + match[0].length;
    const [before, clause] = [plain.slice(0, start), plain.slice(start)];
    if (clause.length > MAX_LENGTH || !followsAsOrder(before, clause)) continue;
    // "From now on" in a later clause says nothing about this one.
    const later = clause
      .replace(LEAD, "")
      .search(pattern(`(?:,| and| but) (?:\\w+ )?${FROM_NOW_ON},? \\w| ${FROM_NOW_ON},? \\w`));
    const own = later < 0 ? clause : clause.slice(0, clause.length - clause.replace(LEAD, "").length + later);
    const lasting = lastingOf(own, standing === "listed" && start === 0);
    if (!lasting || (standing === "doubtful" && !SAYS_FROM_NOW_ON.test(own))) continue;
    if (lasting === "otherwise" && mayBeRequirement(clause, before, earlier)) continue;
    const opening = clause.match(FILLERS)?.[0].replace(/\b(?:please|pls) $/, "") ?? "";
    return { kind: lasting === "release" ? lasting : "rule", text: text.slice(start + opening.length) };
  }
  return undefined;
}

/** Returns a clause from its verb on, and whether it forbids that. A permission counts as asking for it. */
export function orderIn(clause: string): { order: string; isBan: boolean } {
  const body = clause.replace(LEAD, "");
  const permitted = body.match(PERMISSION)?.[1];
  if (permitted)
    return { order: permitted, isBan: /\b(?:need|have) to /.test(body.slice(0, -permitted.length)) };
  const stopped = body.match(/^(?:stop|quit|avoid|no(?: more)?(?! longer)) (.*)/)?.[1];
  if (stopped) return { order: /^\w+ing /.test(stopped) ? stopped : `use ${stopped}`, isBan: true };
  const [, , always = "", ban, order = ""] = body.match(ORDER) ?? [];
  return { order, isBan: (Boolean(ban) || /^[nd]/.test(always)) && !body.includes("forget to") };
}
