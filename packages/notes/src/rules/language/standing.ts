// Finds the standing instruction in a sentence, and tells it from a question, a report or a requirement for the program.
import { lastingOf, SAYS_FROM_NOW_ON } from "./lasting.ts";
import { parseOrder, withoutLead } from "./orders.ts";
import type { TypedSentence } from "./typed-text.ts";
import { ALWAYS, FILLER, FOR_NOW, FROM_NOW_ON, isQuestion, NEVER, SCOPE, WORKFLOW } from "./words.ts";

type Instruction = { kind: "rule" | "release"; text: string };

/** A longer sentence is a description, and would crowd every brief. */
const MAX_LENGTH = 300;
const CLAUSE_START = new RegExp(
  `^|[,;:(] *| [-–—]+ |\\b(?=(?:and|but|so|also|btw|please|${FROM_NOW_ON}|${ALWAYS}|${NEVER})\\b)`,
  "g",
);
const FILLERS = new RegExp(`^(?:${FILLER}\\b[,:!]? *)*`);
const OPENS_CLAUSE = new RegExp(`^(?:${FILLER}|${FROM_NOW_ON})\\b`);
/** A "from now on" that opens a later clause says nothing about this one. */
const LATER_CLAUSE = new RegExp(`(?:(?:,| and| but) (?:\\w+ )?| )${FROM_NOW_ON},? (?!please\\W*$)\\w.*`);
/** A phrase such as "in the legacy folder," limits the order after it, so the quotation must have it. */
const SCOPE_BEFORE = new RegExp(`(?<=^|[,;] |\\b(?:and|but|also) )${SCOPE} [^,;]+,? $`);
const QUESTION_START =
  /^(?:why|what|how|when (?:do|did|should|will)|where|which|who|should|shall|does|did|do (?:you|we|i)|is|are)\b/;
/** A reason that names a file, before an order not to change "it". */
const REASON_NOT_TO_EDIT = /^[^,;]+ (?:is|are) [^,;]+[,;]? .*\b(?:edit|touch|modify|change) (?:it|them)\b/;

/** Words that describe the program: its users, its screens, a case that it meets, or what it does with a certain thing. */
const ABOUT_PROGRAM =
  /\b(?:users?|customers?|buttons?|modal|dialog|page|screen|click\w*|cpu|(?:if|when|whenever) (?:the|an?|it|its|there|they)|(?:begin|end|include|open|pass|place|remove|reset|set|sort|start|store|validate) (?:\w+ )?the)\b/;
/** A request for something new, or a statement of what it should do. The orders after it are its requirements. */
const SPECIFICATION =
  /\b(?:(?:write|create|build|implement|add|make|design|need|want) (?:me )?an?|implement|(?<!\b(?:you|we|i) )(?:should|must|needs to|has to))\b/;
/** Words that set a remark apart from the task before it. */
const ASIDE = /\b(?:btw|by the way|in general|remember|thing|please)\b/;

/** Deprecation warnings say "in the future" too. */
const isOutright = (clause: string): boolean =>
  SAYS_FROM_NOW_ON.test(clause.replace(/future(?! reference)|next time/g, ""));

/**
 * Whether a clause can be an order of its own after these words. After a subject or a modal verb it is their predicate, as
 * in "the tests always run twice" and "it should never push".
 */
function followsAsOrder(before: string, clause: string): boolean {
  const last = (before.split(/[,;:(]| [-–—]+ /).at(-1) ?? "").trimStart().replace(FILLERS, "");
  if (QUESTION_START.test(last)) return false;
  if (last === "" || OPENS_CLAUSE.test(clause)) return true;
  const hasSubject = /^(?:the|an?|my|our|it|this|that|i|we|you|they|when|if)\b|\b(?:make|let|have|that)\b/;
  return (
    !hasSubject.test(last) && !/(?:[^s]s|\b(?:to|should|must|will|would|can|it|i|we|you|they)) $/.test(last)
  );
}

/** Whether an order that lasts only by "always" or the like may instead be a requirement for the program. */
function mayBeRequirement(clause: string, before: string, earlier: string): boolean {
  const start = before.replace(FILLERS, "").trim();
  const isApart = ASIDE.test(clause);
  // The subject of "the jobs start and never run tests" holds for both verbs. "So" draws a lesson instead.
  const isJoined = start !== "" && !clause.startsWith("so ");
  const hasSubject = isJoined && /^(?:the|an?|my|our|it|they|when|if|after|on|once)\b/.test(start);
  if ((hasSubject || SPECIFICATION.test(start)) && !isApart) return true;
  if (WORKFLOW.test(clause)) return false;
  return ABOUT_PROGRAM.test(clause) || ((isJoined || SPECIFICATION.test(earlier)) && !isApart);
}

/**
 * Returns a sentence's standing instruction, and the words that take one back. `earlier` is the message up to the sentence.
 * The quotation starts with the instruction's clause, and runs to the end of the sentence.
 */
export function standingInstructions(
  { text, plain, standing }: TypedSentence,
  earlier: string,
): Instruction[] {
  // A message that opens with "for now" limits all that it says.
  const isLimited = FOR_NOW.test(plain) || FOR_NOW.test(earlier.slice(0, 30));
  if (isLimited || isQuestion(plain) || plain.endsWith(":")) return [];
  const hasReferent =
    plain.length <= MAX_LENGTH &&
    REASON_NOT_TO_EDIT.test(plain) &&
    !/^(?:it|this|that|these|they)\b/.test(plain);
  const found: Instruction[] = [];
  for (const match of plain.matchAll(CLAUSE_START)) {
    if (found.length > 0 && !match[0] && !plain.startsWith("and ", match.index)) continue;
    const start = match.index + match[0].length;
    const [before, clause] = [plain.slice(0, start), plain.slice(start)];
    if (clause.length > MAX_LENGTH || !followsAsOrder(before, clause)) continue;
    const body = withoutLead(clause);
    const own = clause.slice(0, clause.length - body.length) + body.replace(LATER_CLAUSE, "");
    const lasting = lastingOf(own, { isListed: standing === "listed" && start === 0, hasReferent });
    if (!lasting || (standing === "doubtful" && !isOutright(own))) continue;
    if (
      lasting === "otherwise" &&
      mayBeRequirement(clause, hasReferent || found.length > 0 ? "" : before, earlier)
    )
      continue;
    const opening = clause.match(FILLERS)?.[0].replace(/\b(?:please|pls) $/, "") ?? "";
    const quotation = hasReferent
      ? text
      : text.slice(before.match(SCOPE_BEFORE)?.index ?? start + opening.length);
    found.push({ kind: lasting === "release" ? lasting : "rule", text: quotation });
    // In "forget the pnpm rule, always use npm", a new rule follows.
    if (!parseOrder(clause).topic) break;
  }
  return found;
}
