import { readNotification, readToolResult, readToolUse } from "./claude-tools.ts";
import type { Fact } from "./entry.ts";
import { dropForegroundCalls, type Format, promptFacts, type ReaderState, replyFacts } from "./format.ts";
import { asList, asObject, asText, type Json, textOf } from "./json.ts";
import { withoutSpans } from "./keep.ts";
import { claudeUse } from "./token-use.ts";

/** Context that the client wraps around what the user typed. */
const WRAPPERS = ["system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics"];
const CLIENT_TEXT =
  /^(?:<(?:local-command-|bash-|user-prompt-submit-hook|teammate-message)|Caveat: The messages below)/;
/** Slash commands that set the client up, and ask nothing of the agent. */
const SETTINGS =
  /^(?:add-dir|agents|clear|compact|config|context|effort|export|fast|login|mcp|memory|model|permissions|plugins?|rename|resume|theme)$/;

/** Lorepin's own start a turn, and are never the goal of the work. */
const OWN_COMMAND =
  /^(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>\/(?:mcp__lorepin__|lorepin:)/;

function slashCommand(text: string): string {
  const name = text.match(/<command-name>\/?([^<]*)</)?.[1] ?? "";
  const args = text.match(/<command-args>([\s\S]*)<\/command-args>/)?.[1]?.trim() ?? "";
  // A command that expands to a prompt starts with its message, and is a request even without arguments.
  const isRequest = !SETTINGS.test(name) && (args !== "" || text.startsWith("<command-message>"));
  return isRequest ? `/${name} ${args}` : "";
}

function readUserText(content: unknown, origin: unknown, state: ReaderState): Fact[] {
  const text = WRAPPERS.reduce(withoutSpans, textOf(content)).trim();
  const author = asObject(origin).kind ?? "human";
  if (text.startsWith("<task-notification>")) return [{ kind: "notice" }, ...readNotification(text, state)];
  if (author !== "human" || OWN_COMMAND.test(text)) return [{ kind: "notice" }];
  if (text.startsWith("[Request interrupted")) state.interrupted = true;
  if (text.startsWith("[Request interrupted") || CLIENT_TEXT.test(text)) return [];
  return promptFacts(state, /^<command-(?:name|message)>/.test(text) ? slashCommand(text) : text);
}

function readUser(record: Json, state: ReaderState): Fact[] {
  const { content } = asObject(record.message);
  const results = asList(content).filter((block) => block.type === "tool_result");
  if (record.isMeta === true || record.isCompactSummary === true) return [];
  if (results.length === 0 && !state.bySubagent) dropForegroundCalls(state);
  const facts = results.flatMap((block) => readToolResult(block, record, state));
  return [...facts, ...readUserText(content, record.origin, state)];
}

function readAssistant(record: Json, state: ReaderState): Fact[] {
  const { content, model } = asObject(record.message);
  // The client writes API errors and "No response requested." in the agent's name.
  if (record.isApiErrorMessage === true || model === "<synthetic>") return [];
  for (const block of asList(content)) if (block.type === "tool_use") readToolUse(block, state);
  return replyFacts(textOf(content));
}

/** What the user types while the agent works arrives as an attachment. All others, our brief too, are passed over. */
function readAttachment({ type, prompt, origin, commandMode }: Json, state: ReaderState): Fact[] {
  if (type !== "queued_command") return [];
  const facts = readUserText(prompt, origin, state);
  const isTyped = commandMode === undefined || commandMode === "prompt";
  return facts.filter(({ kind }) => kind !== "notice" && (isTyped || kind !== "prompt"));
}

function follow(record: Json, state: ReaderState): void {
  state.hasMainline ||= record.isSidechain !== true;
  state.bySubagent = state.hasMainline && record.isSidechain === true;
  state.cwd = asText(record.cwd) || state.cwd;
  // "HEAD" is a detached checkout, as in the middle of a rebase: the work is still that of the branch.
  const branch = asText(record.gitBranch);
  if (!branch || branch === "HEAD" || branch === state.notedBranch || state.bySubagent) return;
  state.notedBranch = branch;
  state.branch = branch;
}

const owns = (record: Json): boolean =>
  ((record.type === "user" || record.type === "assistant") && "message" in record) ||
  (record.type === "attachment" && "attachment" in record);

export const claudeCodeFormat: Format = {
  client: "claude-code",
  owns,
  useIn: claudeUse,
  identify(record) {
    const [sessionId, cwd] = [asText(record.sessionId), asText(record.cwd)];
    return sessionId && cwd ? { sessionId, cwd, isSubagent: record.isSidechain === true } : undefined;
  },
  read(record, state) {
    if (!owns(record)) return [];
    follow(record, state);
    if (record.type === "user") return readUser(record, state);
    if (record.type === "assistant") return readAssistant(record, state);
    return readAttachment(asObject(record.attachment), state);
  },
};
