// Classifies the user's messages. The patterns are English; in other languages only length and position count.
import type { Handoff, UserRequest } from "./handoff.ts";

export const anyWord = (...lists: string[]): RegExp => new RegExp(`\\b(?:${lists.join("|")})\\b`, "i");

const SHORT = 24;
const ASSENT =
  /^(?:y(?:es|ep|eah|up)?|ok(?:ay)?|sure|no(?:pe)?(?=[,.!]|$)|go (?:ahead|for it)|do (?:it|that|both)|sounds good|lgtm|option|let's|implement th\w+ plan\.?$)\b/i;
const PLEASANTRY =
  /^(?:(?:hi|hello|hey|thanks?|thank you|thx|ty|great|excellent|nice|perfect|awesome|good|cool|job|work|bye|so much|a lot)\b[\s,.!:)]*)+$/i;
const CONTINUATION = new RegExp(
  "^(?:(?:ok(?:ay)?|yes|please|hi|now|let's|can you)[,!.]? )*" +
    "(?:(?:where (?:were|did) we|what(?:'s| is) (?:next|left))\\b|(?:continue|carry on|keep going) (?:with|on|the|\\w+ing)\\b|" +
    "(?:continue|carry on|keep going|go (?:on|ahead)|do it|resume|proceed|pick (?:it )?up|finish)" +
    "(?:[.!?,]|$| (?:where|from|it|up|that|this|the work|please)\\b))",
  "i",
);

/** Length as if in letters: one Chinese, Japanese or Korean character says about as much as three. */
export const sizeOf = (text: string): number =>
  text.length + 2 * (text.slice(0, 200).match(/[\u3040-\ud7ff]/g)?.length ?? 0);
const TINY = 12;

/** Words that set a rule. */
const RULE = anyWord("never|always|don[’']?t|do not|must|avoid|from now on|make sure|prefer|remember to");

/** Words that set a rule or turn the agent around. A "not" alone mostly reports a problem. */
const CORRECTING = new RegExp(
  `${RULE.source}|^(?:no|wait|stop)\\b|${anyWord("instead|rather|actually|revert|undo|only|should(?:n[’']?t)?|without|remember").source}|(?:,|\\bbut|\\bwhy) not\\b`,
  "i",
);

const isPleasantry = ({ text }: Pick<UserRequest, "text">): boolean =>
  text.length < 80 && PLEASANTRY.test(text);

/** A reply that ends by asking or offering something. */
const PROPOSES =
  /\?|\b(?:want me|shall i|should i|let me know|tell me|reply with|if you(?:'d)? (?:want|like)|recommend|suggest)\b/i;

/** The item of a numbered list or table that a message such as "3 looks easy" picks. */
function pickedItem(text: string, reply: string): string | undefined {
  const number = text.length < 160 ? text.match(/^#?(\d{1,2})(?:$|[.,]? (?![\d-]))/)?.[1] : undefined;
  const items = number ? reply.match(new RegExp(`^[ |*#]{0,6}${number}[ *]{0,3}[.)|].*`, "gm")) : undefined;
  return items?.length === 1 ? items[0].replace(/^[ |]+|[ |]+$/g, "") : undefined;
}

/** The part of the reply before a message without which the words mean little. A question or a command stands alone. */
export function contextOf(text: string, reply: string): string | undefined {
  if (!reply || isPleasantry({ text }) || /^\/|\?$/.test(text)) return undefined;
  const isBare = sizeOf(text) <= SHORT && text.split(" ").length <= 3 && !CORRECTING.test(text);
  // "ok" often only starts a sentence.
  const mayAgree = text.length < (/^ok/i.test(text) ? 60 : 160) && ASSENT.test(text);
  const isReply = isBare || (mayAgree && (text.length <= SHORT || PROPOSES.test(reply.slice(-400))));
  return pickedItem(text, reply) ?? (isReply ? reply : undefined);
}

const GIT_WORD = /^(?:\/?commit|push|pull|merge|ship|pr|main|master)$/;
const CHORE_WORD =
  /^(?:ok(?:ay)?|yes|yeah|good|great|please|let'?s|can|we|you|now|then|again|and|it|this|that|these|them|the|a|all|your|recent|new|changes|everything|up|for|to|back|go|get|switch|create|open|make)$/;

/** Whether a message only asks for a commit, a push or the like. The commits say more than it does. */
export function isChore({ text, via, worked, committed }: UserRequest): boolean {
  const words =
    text.length <= 60 && via !== "answer"
      ? text
          .toLowerCase()
          .split(/[\s,.!?]+/)
          .filter(Boolean)
      : [];
  const asksForGit = words.some((it) => GIT_WORD.test(it));
  if (asksForGit && words.every((it) => GIT_WORD.test(it) || CHORE_WORD.test(it))) return true;
  // In any language or spelling, a few words that led to nothing but a commit asked for that.
  const isShort = words.length > 0 && words.length <= 5 && sizeOf(text) <= 40 && !CORRECTING.test(text);
  return isShort && Boolean(committed) && (!worked || words[0] === "commit");
}

/** "Can you fix it?" asks for work, and not for an answer. */
export const isQuestion = (text: string): boolean =>
  /[?？]$/.test(text) &&
  !/(?:^|[.!,] |\b(?:ok|now|so|and) )(?:can|could|would|will) (?:you|we)\b/i.test(text);

/** One sentence that only asks, such as "Do you remember the port?". "Why not use a map?" is a correction. */
const PLAIN_QUESTION = /^(?:what|when|where|which|who|how|do you|does|did|is|are)\b[^.!?]*\?$/i;

/** Whether a message may steer the agent. It is a loose test, for choosing what to quote. */
export const isCorrection = ({ text, via }: UserRequest): boolean =>
  via === "rejection" ||
  via === "answer" ||
  (via === "interruption" && text.length > SHORT) ||
  (CORRECTING.test(text) && !PLAIN_QUESTION.test(text));

export const setsRule = (request: UserRequest): boolean =>
  isCorrection(request) &&
  RULE.test(request.text.replace(/\bi (?:don[’']?t|do not|never|always)\b(?! want)/gi, ""));

const isContinuation = ({ text }: UserRequest): boolean => text.length < 120 && CONTINUATION.test(text);

/** Whether a message only says thanks, "commit" or "continue". */
export const isFiller = (request: UserRequest): boolean =>
  isPleasantry(request) ||
  (/^[a-z]$/i.test(request.text) && !request.worked) ||
  isChore(request) ||
  (isContinuation(request) && request.text.length <= SHORT && !request.about);

/** Whether the words stand on their own as something asked for. */
export const isSubstantial = (request: UserRequest): boolean =>
  request.via !== "answer" &&
  (sizeOf(request.text) > TINY ||
    (request.text.includes(" ") && !ASSENT.test(request.text) && !request.about)) &&
  !isPleasantry(request) &&
  !isChore(request) &&
  !isContinuation(request);

const GIT_ERRAND = /^(?:\w+,? ){0,2}(?:commit|push|pull|switch|merge|rebase)\b[^.\n]{0,60}\.?$/i;

/** A slash command without arguments that changed nothing only showed something, such as a status or a menu. */
export const isBareCommand = ({ text, worked }: UserRequest): boolean => !worked && /^\/\S+$/.test(text);

/**
 * Returns the request that started the work: the last `/goal`, or else the first that was not a question or an errand
 * settled before the work began.
 */
export function goalOf({ requests }: Pick<Handoff, "requests">): UserRequest | undefined {
  const stated = requests.findLast(({ text }) => text.startsWith("/goal ") && text.length > SHORT);
  const begun = requests.find((it) => it.worked && !isChore(it));
  const leadUp = (begun ? requests.slice(0, requests.indexOf(begun) + 1) : requests).filter(
    (it) => it.via !== "answer" && it.via !== "rejection",
  );
  const asked = leadUp.filter(
    (it) => (it.about ? /^#?\d/.test(it.text) : isSubstantial(it)) && !/^(?:no|don't|wait)\b/i.test(it.text),
  );
  const isSettled = (it: UserRequest): boolean =>
    begun !== undefined &&
    it !== begun &&
    (isBareCommand(it) || isQuestion(it.text) || GIT_ERRAND.test(it.text));
  const last = asked.findLast((it) => !isBareCommand(it));
  const agreed = last && leadUp.slice(-2).includes(last) ? last : begun?.about && begun;
  return (
    stated ??
    asked.find((it) => !isSettled(it)) ??
    (agreed || last) ??
    asked[0] ??
    requests.find(isSubstantial) ??
    requests.find((it) => !isFiller(it)) ??
    requests.find((it) => !isPleasantry(it))
  );
}

/**
 * Whether the conversation picked up earlier work, so that its goal is that work's: it opened with "continue" or a
 * bare word in any language, or it only committed what was there.
 */
export function continuesEarlierWork({ requests, files, commits }: Handoff): boolean {
  const opening = requests.find((request) => !isPleasantry(request));
  if (opening === undefined) return true;
  const { text } = opening;
  const onlyCommits =
    files.length === 0 &&
    commits.length > 0 &&
    requests.length <= 3 &&
    text.length <= 80 &&
    /^(?:\S+ ){0,2}\/?(?:commit|push|merge)/i.test(text);
  const isBareWord = sizeOf(text) <= TINY && !/^\/|\s/.test(text);
  return isContinuation(opening) || isBareWord || onlyCommits;
}
