// Reads the records of a transcript that are in the user's name.
import { asObject, contentText } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import { promptFacts, type ReaderState } from "../transcripts/reader.ts";
import { CLIENT_TEXT, FROM_AN_AGENT, OWN_COMMAND, SETTINGS, unwrapped } from "./prompt.ts";
import { readNotification } from "./transcript-tools.ts";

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
  const text = unwrapped(contentText(content));
  const author = asObject(origin).kind ?? "human";
  if (text.startsWith("<task-notification>")) return [{ kind: "notice" }, ...readNotification(text, state)];
  if (author !== "human" || FROM_AN_AGENT.test(text) || OWN_COMMAND.test(text)) return [{ kind: "notice" }];
  if (text.startsWith("[Request interrupted")) state.interrupted = true;
  if (text.startsWith("[Request interrupted") || CLIENT_TEXT.test(text)) return [];
  return promptFacts(state, /^<command-(?:name|message)>/.test(text) ? slashCommand(text) : text);
}
