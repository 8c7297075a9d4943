import { oneLine } from "@lorepin/core-store/internal";
import { ruleKey, type Statement } from "../rule.ts";
import { repeatableRequests } from "./requests.ts";
import { standingInstructions } from "./standing.ts";
import { typedSentences } from "./typed-text.ts";

/** A longer message is a task's description or a template, and what it asks for belongs to that task. */
const MAX_REQUEST_MESSAGE = 600;
const LIMITS_LAST_SENTENCE = /^(?:but|only|except|just (?:the|this|that|for))\b/;

/** Returns all that a message which the user typed says about rules. */
export function statementsIn(message: string): Statement[] {
  let earlier = "";
  return typedSentences(message).flatMap((sentence, index, all): Statement[] => {
    const isLimited = LIMITS_LAST_SENTENCE.test(all[index + 1]?.plain ?? "");
    const found = standingInstructions(sentence, earlier).filter(({ kind }) => kind === "rule" || !isLimited);
    earlier += `${sentence.plain} `;
    const mayRepeat = message.length <= MAX_REQUEST_MESSAGE && sentence.standing === "typed";
    const requests =
      mayRepeat && found.every(({ kind }) => kind !== "rule") ? repeatableRequests(sentence) : [];
    const own = found.map((it) => ({ ...it, key: ruleKey(it.text) }));
    return [...own, ...requests].map((it) => ({ ...it, text: oneLine(it.text) }));
  });
}
