// Classifies the user's messages. The patterns are English; in other languages only length and position count.
import type { Handoff, UserRequest } from "./handoff.ts";

export const anyWord = (...lists: string[]): RegExp => new RegExp(`\\b(?:${lists.join("|")})\\b`, "i");

const SHORT = 24;
const ASSENT =
  /^(?:y(?:es|ep|eah|up)?|ok(?:ay)?|sure|no(?:pe)?(?=[,.!]|$)|go (?:ahead|for it)|do (?:it|that|both)|sounds good|lgtm|option|let's)\b/i;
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
const sizeOf = (text: string): number =>
  text.length + 2 * (text.slice(0, 200).match(/[\u3040-\ud7ff]/g)?.length ?? 0);
const TINY = 12;

/** Words that set a rule or turn the agent around. */
export const CORRECTING = anyWord(
  "no|not|never|don[’']?t|instead|rather|wait|stop|actually|wrong|revert|undo",
  "always|only|must|should(?:n[’']?t)?|avoid|without|make sure|prefer|remember",
);

const isPleasantry = ({ text }: Pick<UserRequest, "text">): boolean =>
  text.length < 80 && PLEASANTRY.test(text);

/** Whether the words mean little without the reply before them. A question or a slash command stands alone. */
export function needsContext(text: string): boolean {
  if (isPleasantry({ text }) || /^\/|\?$/.test(text)) return false;
  const isBare = sizeOf(text) <= SHORT && text.split(" ").length <= 3 && !CORRECTING.test(text);
  return isBare || (text.length < 160 && ASSENT.test(text));
}

export const isCorrection = ({ text, via }: UserRequest): boolean =>
  via === "rejection" ||
  via === "answer" ||
  (via === "interruption" && text.length > SHORT) ||
  CORRECTING.test(text);

const isContinuation = ({ text }: UserRequest): boolean => text.length < 120 && CONTINUATION.test(text);

/** Whether a message only says thanks, or "continue" and nothing else. */
export const isFiller = (request: UserRequest): boolean =>
  isPleasantry(request) || (isContinuation(request) && request.text.length <= SHORT && !request.about);

/** Whether the words stand on their own as something asked for. */
export const isSubstantial = (request: UserRequest): boolean =>
  request.via !== "answer" &&
  (sizeOf(request.text) > TINY ||
    (request.text.includes(" ") && !ASSENT.test(request.text) && !request.about)) &&
  !isPleasantry(request) &&
  !isContinuation(request);

/**
 * Returns the request that started the work: the last `/goal`, or else the first that is more than a passing question.
 */
export function goalOf({ requests }: Pick<Handoff, "requests">): UserRequest | undefined {
  const stated = requests.findLast(({ text }) => text.startsWith("/goal ") && text.length > SHORT);
  const substantial = requests.filter(isSubstantial);
  const asked = substantial.find(({ text, worked }) => worked || text.length > 80 || !text.endsWith("?"));
  const first =
    asked?.worked && !asked.about && !/^(?:no|don't|wait)\b/i.test(asked.text) ? asked : substantial[0];
  return stated ?? first ?? requests.find((request) => !isPleasantry(request));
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
