import { withoutSpans } from "../transcripts/spans.ts";

/** Messages that the client writes as if they were the user's. */
const SYNTHETIC =
  /^(?:Here is (?:the|a summary of changes in the) user's editor context|I ran the following shell command:|System: |Please continue\.$)|<state_snapshot>/;
/** The client appends the files that a message names with `@`. */
const NAMED_FILES = /--- Content from referenced files ---[\s\S]*/;

/** What hooks have told the agent is part of the user's message, in tags. */
export function geminiTypedText(message: string): string {
  const text = ["session_context", "hook_context"]
    .reduce(withoutSpans, message)
    .replace(NAMED_FILES, "")
    .trim();
  return SYNTHETIC.test(text) ? "" : text;
}
