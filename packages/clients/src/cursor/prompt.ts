import type { Step } from "../transcripts/steps.ts";

const APPROVAL = /^(?:.*\n\n)?Implement the plan as specified, it is attached/;
/** What Cursor writes in the user's name when a background task has ended. */
const NOTICE = /^(?:Briefly inform the user about the task result|Perform any necessary follow-up actions)/;
const TIMESTAMP = /<timestamp>(?:\w+, )?([^<(]+) \(UTC(?:([+-])(\d{1,2})(?::?(\d\d))?)?\)<\/timestamp>/;
const [OPEN, CLOSE] = ["<user_query>", "</user_query>"];

export function promptStep(text: string): Step {
  if (APPROVAL.test(text)) return { type: "approval" };
  return NOTICE.test(text) ? { type: "notice" } : { type: "prompt", text };
}

/** The minute of a prompt is the only time in the messages that the model gets. */
function timeIn(text: string): number {
  const [, date = "", sign = "+", hours = "0", minutes = "00"] = text.match(TIMESTAMP) ?? [];
  return date ? Date.parse(`${date} GMT${sign}${hours.padStart(2, "0")}${minutes}`) : Number.NaN;
}

/** The model gets what the user typed in tags, after attached files, rules and what hooks have added. */
export function userMessageSteps(message: string): Step[] {
  const end = message.lastIndexOf(CLOSE);
  const start = `\n${message}`.lastIndexOf(`\n${OPEN}`, end);
  if (start < 0 || end < 0) return [];
  return [{ ...promptStep(message.slice(start + OPEN.length, end).trim()), at: timeIn(message) }];
}
