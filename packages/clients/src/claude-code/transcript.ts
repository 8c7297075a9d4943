import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { asList, asObject, asText, contentText, type JsonObject } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import {
  dropForegroundCalls,
  type ReaderState,
  replyFacts,
  type TranscriptReader,
} from "../transcripts/reader.ts";
import { tokenUses } from "./token-use.ts";
import { readToolResult, readToolUse } from "./transcript-tools.ts";
import { readUserText } from "./user-text.ts";

interface ClaudeState extends ReaderState {
  /** The branch that the last record named. */
  notedBranch?: string;
  /** The file has records of the main conversation. */
  hasMainline?: boolean;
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
  tokenUses,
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
