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
}

const LEAD = new RegExp(`^(?:(?:${FILLER}|${FROM_NOW_ON}|${ADDRESS}|only)\\b[,:]? *)*`);
const PERMISSION = new RegExp(
  `^${anyOf(`you (?:can|may)(?!'| not), you(?:'re| are) (?:now )?(?:allowed|free) to, it(?:'?s| is) (?:now )?(?:ok|okay|fine) to,
    feel free to, ((?:you |we )?(?:${DO_NOT}|no longer) (?:need|have) to|(?:there(?:'s| is) )?no (?:more )?need to)`)}(?: now)? (.*)`,
);
const ORDER = new RegExp(
  `^(we (?:should |must |will |are to )?)?(?:(${ALWAYS})|(${NEVER})|(${DO_NOT}|(?:you )?(?:should|must) ?n[o']?t|no longer))? *(forget to )?(?:(?:${ADDRESS}|only|just|please) )*(.*)`,
);

/** Removes the words that lead up to an order, such as "also, from now on I want you to". */
export const withoutLead = (clause: string): string => clause.replace(LEAD, "");

/** Parses a clause in lower case. Whether `order` really starts with a verb is for the caller to check. */
export function parseOrder(clause: string): ParsedOrder {
  const body = withoutLead(clause);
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
