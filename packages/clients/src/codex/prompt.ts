/** The desktop app and the editor extension put attached and open files first, under headings or in tags. */
const WRAPPER = /^[\s\S]*?## My request for Codex:|^\s*[#<][\s\S]*?\n## My request:/;
/** What Codex sends in the user's name: a subagent's report, a reminder of a goal, or a Stop hook's feedback. */
const CLIENT_TEXT =
  /^<(?:subagent_notification|codex_internal_context|goal_context|hook_prompt|turn_aborted)\b/;

export const unwrapped = (text: string): string => text.replace(WRAPPER, "").trim();

export const codexTypedText = (prompt: string): string =>
  CLIENT_TEXT.test(prompt.trim()) ? "" : unwrapped(prompt);
