// Takes a clause apart: what leads up to the order, whether it forbids, and the order from its verb on.
import { ADDRESS, ALWAYS, anyOf, DO_NOT, FILLER, FROM_NOW_ON, NEVER } from "./words.ts";

/** A clause that may give an order. */
export interface ParsedOrder {
  /** The words from the verb on. */
  order: string;
  isBan: boolean;
  /** It allows something, or says that something is no longer needed. */
  isPermission?: boolean;
  /** It begins with "stop". */
  isStop?: boolean;
  /** It has "always" or "never" before its verb. */
  isAbsolute?: boolean;
  /** Its subject is "we". */
  isWe?: boolean;
  /** What it was said of, if it was in the passive. */
  subject?: string;
  /** It takes back the rule about this. With `isBan`, it only takes back one that asks for this. */
  topic?: string;
}

const LEAD = new RegExp(`^(?:(?:${FILLER}|${FROM_NOW_ON}|${ADDRESS}|only)\\b[,:]? *)*`);
const PERMISSION = new RegExp(
  `^${anyOf(`you (?:can|may)(?!'| not), you(?:'re| are) (?:now )?(?:allowed|free) to, it(?:'?s| is) (?:now )?(?:ok|okay|fine) to,
    feel free to, ((?:you |we )?(?:${DO_NOT}|no longer) (?:need|have) to|(?:there(?:'s| is) )?no (?:more )?need to)`)}(?: now)? (.*)`,
);
const ORDER = new RegExp(
  `^(we (?:should |must |will |are to )?)?(?:(${ALWAYS})|(${NEVER})|(${DO_NOT}|(?:you )?(?:should|must) ?n[o']?t|no longer))? *(forget to )?(?:(?:${ADDRESS}|only|just|please) )*(.*)`,
);

const SCRATCH = anyOf(
  "forget(?: about)?, scratch, scrap, drop, ignore, disregard, cancel, never ?mind, i take back",
);
const THE = "(?:the|that|my|our) (?:earlier |old |previous )?";
const IS_OVER = anyOf(
  "no longer (?:applies|holds), does(?: not|n'?t) apply any ?more, is (?:gone|obsolete|lifted)",
);
const ABOUT = anyOf("about, on, against");
const RETRACTIONS = [
  `${SCRATCH} what i (?:said|told you)(?: earlier| before)? about ([^,;]+?)`,
  `(?:${SCRATCH}|remove|delete) ${THE}rule ${ABOUT} ([^,;]+?)`,
  `${SCRATCH} ${THE}([^,;]+?) rule`,
  `${THE}rule ${ABOUT} ([^,;]+?) ${IS_OVER}`,
  `${THE}([^,;]+?) rule ${IS_OVER}`,
].map((source) => new RegExp(`^${source}(?=[.!]*$|[,;:]| and | [-–—] )`));
const NEEDLESS = new RegExp(`^(?:we |you )?(?:(?:${DO_NOT}|no longer) need|no need for) (?!to )([^,;]+)$`);

const IS_FINE = "(?:is|are)( now)? (?:fine|ok|okay|allowed)";
const IS_NO_LONGER = "(?:is|are)(?: no longer| not(?=.* any ?more)|n'?t(?=.* any ?more))";
/** After these words, "is fine now" is a report. */
const REPORTED = "(?!(?:it|that|this|they|everything|all|prod\\w*|staging|main|master) )";
/** Other ways to say what `PERMISSION` and `ORDER` know. */
const REWORDINGS = Object.entries({
  [`^${REPORTED}(\\S.*) ${IS_FINE} to (\\w+)`]: "you can $3 $1$2",
  [`^${REPORTED}(\\w+ing\\b.*?) ${IS_FINE}`]: "you can $1$2",
  [`^${REPORTED}(?!the )(\\S+(?: \\S+)?) ${IS_FINE}`]: "you can use $1$2",
  [`^(\\S.*) ${IS_NO_LONGER} off[ -]limits`]: "you can edit $1 now",
  [`^(\\S.*) ${IS_NO_LONGER} (?:banned|forbidden)`]: "you can use $1 now",
  "^i never want you to ": "never ",
  "^we(?:'ve| have)? (?:switched|moved)(?: back)?(?: from \\S+)? to ([\\w-]+)(?: now)?\\W*$":
    "you can use $1 now",
  "^(?:we(?:'re| are) )?switch(?:ing)? from (\\S+) to \\S+": "stop using $1",
  [`^(?:we(?:'re| are) )?(?:switch(?:ing)?(?: back)?|go back) to (?=[\\w-]+(?:[,.!]|$| ${FROM_NOW_ON}))`]:
    "use ",
}).map(([source, wording]) => ({ pattern: new RegExp(source), wording }));
const PASSIVE = new RegExp(
  `^([^,;]+?) (?:must|should|may|(?:is|are) to) (?:(${NEVER}|not)|${ALWAYS}) be ([\\w-]+ed|run)\\b(.*)`,
);

/** Removes the words that lead up to an order, such as "also, from now on I want you to". */
export const withoutLead = (clause: string): string => clause.replace(LEAD, "");

/** Parses a clause in lower case. Whether `order` really starts with a verb is for the caller to check. */
export function parseOrder(clause: string): ParsedOrder {
  const typed = withoutLead(clause);
  const topic = RETRACTIONS.map((it) => typed.match(it)?.[1]).find(Boolean);
  const needless = typed.match(NEEDLESS)?.[1];
  if (topic ?? needless) return { order: "", isBan: !topic, isPermission: true, topic: topic ?? needless };
  const [, subject, isNever, participle, rest] = typed.match(PASSIVE) ?? [];
  if (subject)
    return {
      order: `${participle} ${subject}${rest}`,
      isBan: Boolean(isNever),
      isAbsolute: isNever !== "not",
      subject,
    };
  const body = REWORDINGS.reduce((words, { pattern, wording }) => words.replace(pattern, wording), typed);
  const [, isNeedless, permitted] = body.match(PERMISSION) ?? [];
  if (permitted) return { order: permitted, isBan: Boolean(isNeedless), isPermission: true };
  const stopped = body.match(/^(?:stop|quit) (.*)/)?.[1];
  if (stopped) return { order: stopped, isBan: true, isStop: true };
  const [, we, always, never, not, forget, order = ""] = body.match(ORDER) ?? [];
  const flags = { isAbsolute: Boolean(always || never), isWe: Boolean(we) };
  // "No emojis" and "avoid classes" forbid their use.
  const [, verb, avoided] = order.match(/^(?:avoid|no(?: more)?(?! need| one)) (\w+ing )?(.+)/) ?? [];
  if (avoided) return { order: `${verb ?? "use "}${avoided}`, isBan: true, ...flags };
  return { order, isBan: Boolean(never || not) && !forget, ...flags };
}
