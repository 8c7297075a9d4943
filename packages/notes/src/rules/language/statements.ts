import { oneLine } from "@lorepin/core-store/internal";
import { ruleKey, type Statement } from "../rule.ts";
import { repeatableRequests } from "./requests.ts";
import { standingInstruction } from "./standing.ts";
import { typedSentences } from "./typed-text.ts";

/** A longer message is a task's description or a template, and what it asks for belongs to that task. */
const MAX_REQUEST_MESSAGE = 600;

/** Returns all that a message which the user typed says about rules. */
export function statementsIn(message: string): Statement[] {
  let earlier = "";
  return typedSentences(message).flatMap((sentence): Statement[] => {
    const found = standingInstruction(sentence, earlier);
    earlier += `${sentence.plain} `;
    const mayRepeat = message.length <= MAX_REQUEST_MESSAGE && sentence.standing === "typed";
    const requests = mayRepeat && found?.kind !== "rule" ? repeatableRequests(sentence) : [];
    const own = found ? [{ ...found, key: ruleKey(found.text) }] : [];
    return [...own, ...requests].map((it) => ({ ...it, text: oneLine(it.text) }));
  });
}
