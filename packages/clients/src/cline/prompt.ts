import { withoutSpans } from "../transcripts/spans.ts";

/** Cline wraps what the user typed in a tag. A message without one is its own, or a parent agent's. */
export function clineTypedText(message: string): string {
  const text = withoutSpans(message, "mode_notice");
  const [opening = ""] = text.match(/<user_input\b[^>]{0,100}>/) ?? [];
  const [start, end] = [text.indexOf(opening) + opening.length, text.lastIndexOf("</user_input>")];
  return opening && end > start ? text.slice(start, end).trim() : "";
}
