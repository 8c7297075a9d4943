// Tells what the user typed from what the client, or another agent, wrote in the user's name.
import { withoutSpans } from "../transcripts/spans.ts";

/** Tags for the context that the client wraps around what the user typed. */
const WRAPPERS = ["system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics"];
export const CLIENT_TEXT =
  /^(?:<(?:local-command-|bash-|user-prompt-submit-hook)|Caveat: The messages below|Tool loaded\.$)/;
/** Another agent's message has no origin in some releases, and may have a line of introduction. */
export const FROM_AN_AGENT = /^(?:[^\n]{0,200}:\n+)?<(?:teammate|cross-session)-message[ >]/;
/** The advice that the client adds to an approved plan, when it starts a conversation with it. */
const PLAN_ADVICE =
  /\n{1,2}If (?:you need specific details from before exiting plan mode|this plan can be broken down into multiple).*/g;
/** Slash commands that set the client up, and ask nothing of the agent. */
export const SETTINGS =
  /^(?:add-dir|agents|clear|compact|config|context|effort|export|fast|login|mcp|memory|model|permissions|plugins?|rename|resume|theme)$/;

/** Lorepin's own slash commands start a turn, but are never the goal of the work. */
export const OWN_COMMAND =
  /^(?:(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>)?\/(?:mcp__lorepin__|lorepin:)/;

export const unwrapped = (text: string): string =>
  WRAPPERS.reduce(withoutSpans, text).replace(PLAN_ADVICE, "").trim();

/** A hook gets a slash command as it was typed, and a transcript has it in tags. */
export function claudeTypedText(prompt: string): string {
  const text = unwrapped(prompt);
  const isMadeByClient = /^(?:<task-notification>|<command-(?:name|message)>|\[Request interrupted)/.test(
    text,
  );
  const isSetting = SETTINGS.test(text.match(/^\/(\S+)/)?.[1] ?? "");
  const isOthers = [CLIENT_TEXT, FROM_AN_AGENT, OWN_COMMAND].some((it) => it.test(text));
  return isMadeByClient || isSetting || isOthers ? "" : text;
}
