import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { asList, asObject, asText, contentText, type JsonObject } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import {
  dropForegroundCalls,
  promptFacts,
  type ReaderState,
  replyFacts,
  type TranscriptReader,
} from "../transcripts/reader.ts";
import { withoutSpans } from "../transcripts/redact.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";
import { readNotification, readToolResult, readToolUse } from "./transcript-tools.ts";

interface ClaudeState extends ReaderState {
  /** The branch that the last record named. */
  notedBranch?: string;
  /** The file has records of the main conversation. */
  hasMainline?: boolean;
}

/** Tags for the context that the client wraps around what the user typed. */
const WRAPPERS = ["system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics"];
const CLIENT_TEXT =
  /^(?:<(?:local-command-|bash-|user-prompt-submit-hook|teammate-message)|Caveat: The messages below)/;
/** Slash commands that set the client up, and ask nothing of the agent. */
const SETTINGS =
  /^(?:add-dir|agents|clear|compact|config|context|effort|export|fast|login|mcp|memory|model|permissions|plugins?|rename|resume|theme)$/;

/** Lorepin's own slash commands start a turn, but are never the goal of the work. */
const OWN_COMMAND =
  /^(?:<command-message>[^<]*<\/command-message>\s*)?<command-name>\/(?:mcp__lorepin__|lorepin:)/;

function slashCommand(text: string): string {
  const name = text.match(/<command-name>\/?([^<]*)</)?.[1] ?? "";
  const args = text.match(/<command-args>([\s\S]*)<\/command-args>/)?.[1]?.trim() ?? "";
  // A command that expands to a prompt starts with its message, and is a request even without arguments.
  const isRequest = !SETTINGS.test(name) && (args !== "" || text.startsWith("<command-message>"));
  return isRequest ? `/${name} ${args}` : "";
}

function readUserText(content: unknown, origin: unknown, state: ClaudeState): Fact[] {
  const text = WRAPPERS.reduce(withoutSpans, contentText(content)).trim();
  const author = asObject(origin).kind ?? "human";
  if (text.startsWith("<task-notification>")) return [{ kind: "notice" }, ...readNotification(text, state)];
  if (author !== "human" || OWN_COMMAND.test(text)) return [{ kind: "notice" }];
  if (text.startsWith("[Request interrupted")) state.interrupted = true;
  if (text.startsWith("[Request interrupted") || CLIENT_TEXT.test(text)) return [];
  return promptFacts(state, /^<command-(?:name|message)>/.test(text) ? slashCommand(text) : text);
}

function readUser(record: JsonObject, state: ClaudeState): Fact[] {
  const { content } = asObject(record.message);
  const results = asList(content).filter((block) => block.type === "tool_result");
  if (record.isMeta === true || record.isCompactSummary === true) return [];
  if (results.length === 0 && !state.bySubagent) dropForegroundCalls(state);
  const facts = results.flatMap((block) => readToolResult(block, record, state));
  return [...facts, ...readUserText(content, record.origin, state)];
}

function readAssistant(record: JsonObject, state: ClaudeState): Fact[] {
  const { content, model } = asObject(record.message);
  // The client writes API errors and "No response requested." in the agent's name.
  if (record.isApiErrorMessage === true || model === "<synthetic>") return [];
  for (const block of asList(content)) if (block.type === "tool_use") readToolUse(block, state);
  return replyFacts(contentText(content));
}

/** What the user types while the agent works arrives as an attachment. Other attachments are skipped. */
function readAttachment({ type, prompt, origin, commandMode }: JsonObject, state: ClaudeState): Fact[] {
  if (type !== "queued_command") return [];
  const facts = readUserText(prompt, origin, state);
  const isTyped = commandMode === undefined || commandMode === "prompt";
  return facts.filter(({ kind }) => kind !== "notice" && (isTyped || kind !== "prompt"));
}

function follow(record: JsonObject, state: ClaudeState): void {
  state.hasMainline ||= record.isSidechain !== true;
  state.bySubagent = state.hasMainline && record.isSidechain === true;
  state.cwd = asText(record.cwd) || state.cwd;
  // "HEAD" is a detached checkout, as in the middle of a rebase: the work is still that of the branch.
  const branch = asText(record.gitBranch);
  if (!branch || branch === "HEAD" || branch === state.notedBranch || state.bySubagent) return;
  state.notedBranch = branch;
  state.branch = branch;
}

function tokenUse(record: JsonObject): TokenUse | undefined {
  const message = asObject(record.message);
  const [usage, id] = [asObject(message.usage), asText(message.id) || asText(record.uuid)];
  if (record.type !== "assistant" || !id || !message.usage) return undefined;
  const cacheWrite = asCount(usage.cache_creation_input_tokens);
  return {
    key: id.slice(0, 200),
    // Fast mode has a price of its own.
    model: modelName(message.model) + (usage.speed === "fast" ? "-fast" : ""),
    input: asCount(usage.input_tokens),
    output: asCount(usage.output_tokens),
    cacheRead: asCount(usage.cache_read_input_tokens),
    cacheWrite,
    hourWrite: Math.min(cacheWrite, asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens)),
  };
}

/** Claude Code stores each subagent's transcript in a folder named after the main one. */
function subagentFiles(transcript: string): string[] {
  const folder = join(transcript.replace(/\.jsonl$/, ""), "subagents");
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names
    .filter((name) => /(?:^|[\\/])agent-[^\\/]*\.jsonl$/.test(name))
    .map((name) => join(folder, name));
}

export const claudeCodeReader: TranscriptReader = {
  owns: (record) =>
    ((record.type === "user" || record.type === "assistant") && "message" in record) ||
    (record.type === "attachment" && "attachment" in record),
  tokenUse,
  subagentFiles,
  compactionPrefix: "agent-acompact",
  identify(record) {
    const [sessionId, cwd] = [asText(record.sessionId), asText(record.cwd)];
    return sessionId && cwd ? { sessionId, cwd, isSubagent: record.isSidechain === true } : undefined;
  },
  read(record, state) {
    follow(record, state);
    if (record.type === "user") return readUser(record, state);
    if (record.type === "assistant") return readAssistant(record, state);
    return readAttachment(asObject(record.attachment), state);
  },
};
