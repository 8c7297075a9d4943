// Tells what the user typed from what the client, or another agent, wrote in the user's name.
import { asObject, contentText } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import { promptFacts, type ReaderState } from "../transcripts/reader.ts";
import { withoutSpans } from "../transcripts/redact.ts";
import { readNotification } from "./transcript-tools.ts";

/** Tags for the context that the client wraps around what the user typed. */
const WRAPPERS = ["system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics"];
const CLIENT_TEXT =
  /^(?:<(?:local-command-|bash-|user-prompt-submit-hook)|Caveat: The messages below|Tool loaded\.$)/;
/** Another agent's message has no origin in some releases, and may have a line of introduction. */
const FROM_AN_AGENT = /^(?:[^\n]{0,200}:\n+)?<(?:teammate|cross-session)-message[ >]/;
/** The advice that the client adds to an approved plan, when it starts a conversation with it. */
const PLAN_ADVICE =
  /\n{1,2}If (?:you need specific details from before exiting plan mode|this plan can be broken down into multiple).*/g;
/** Slash commands that set the client up, and ask nothing of the agent. */
const SETTINGS =
  /^(?:add-dir|agents|clear|compact|config|context|effort|export|fast|login|mcp|memory|model|permissions|plugins?|rename|resume|theme)$/;

/** Lorepin's own slash commands start a turn, but are never the goal of the work. */
const OWN_COMMAND =
  /^(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>\/(?:mcp__lorepin__|lorepin:)/;

const ARGS = "<command-args>";

function slashCommand(text: string): string {
  const name = text.match(/<command-name>\/?([^<]*)</)?.[1] ?? "";
  const start = text.indexOf(ARGS);
  const args = start < 0 ? "" : text.slice(start + ARGS.length, text.lastIndexOf("</command-args>")).trim();
  // A command that expands to a prompt starts with its message, and is a request even without arguments.
  const isRequest = !SETTINGS.test(name) && (args !== "" || text.startsWith("<command-message>"));
  return isRequest ? `/${name} ${args}` : "";
}

export function readUserText(content: unknown, origin: unknown, state: ReaderState): Fact[] {
  const text = WRAPPERS.reduce(withoutSpans, contentText(content)).replace(PLAN_ADVICE, "").trim();
  const author = asObject(origin).kind ?? "human";
  if (text.startsWith("<task-notification>")) return [{ kind: "notice" }, ...readNotification(text, state)];
  if (author !== "human" || FROM_AN_AGENT.test(text) || OWN_COMMAND.test(text)) return [{ kind: "notice" }];
  if (text.startsWith("[Request interrupted")) state.interrupted = true;
  if (text.startsWith("[Request interrupted") || CLIENT_TEXT.test(text)) return [];
  return promptFacts(state, /^<command-(?:name|message)>/.test(text) ? slashCommand(text) : text);
}
