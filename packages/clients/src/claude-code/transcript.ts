import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { asList, asObject, asText, contentText, type JsonObject } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import {
  dropForegroundCalls,
  replyFacts,
  type SubagentCopy,
  type TranscriptReader,
} from "../transcripts/reader.ts";
import { type ChainState, followMessage, followRecord, readRewindNote } from "../transcripts/record-chain.ts";
import { asCount } from "../transcripts/token-use.ts";
import { CLAUDE_CODE_RECORD_TYPES } from "./record-types.ts";
import { reportInNotification } from "./reports.ts";
import { hasApiIds, tokenUses } from "./token-use.ts";
import { readToolResult, readToolUse } from "./transcript-tools.ts";
import { readUserText } from "./user-text.ts";

interface ClaudeState extends ChainState {
  /** The branch that the last record named. */
  notedBranch?: string;
  /** The file has records of the main conversation. */
  hasMainline?: boolean;
}

/** What starts a user record that the user cannot rewind to. */
const NOT_A_MESSAGE =
  /^\s*(?:\[Request interrupted|<(?:task-notification|teammate-message|local-command-|bash-std))/;

const resultsIn = (record: JsonObject): JsonObject[] =>
  asList(asObject(record.message).content).filter((block) => block.type === "tool_result");

function readChain(record: JsonObject, state: ClaudeState): Fact[] {
  if (record.isSidechain === true) return [];
  const isReply = record.type === "assistant" || resultsIn(record).length > 0;
  const isMessage =
    record.type === "user" &&
    !isReply &&
    record.isMeta !== true &&
    record.isCompactSummary !== true &&
    (asObject(record.origin).kind ?? "human") === "human" &&
    !NOT_A_MESSAGE.test(contentText(asObject(record.message).content));
  if (isMessage) return followMessage(record, state);
  followRecord(record, state, isReply);
  return [];
}

function readUser(record: JsonObject, state: ClaudeState): Fact[] {
  const { content } = asObject(record.message);
  const results = resultsIn(record);
  // The client runs subagents of its own, to fill its cache and to suggest the user's next prompt.
  state.isInternal ||= content === "Warmup" || asText(record.agentId).startsWith("aprompt_suggestion");
  if (record.isMeta === true || record.isCompactSummary === true) return [];
  if (results.length === 0 && !state.bySubagent) dropForegroundCalls(state);
  const facts = results.flatMap((block) => readToolResult(block, record, state));
  return [...facts, ...readUserText(content, record.origin, state), ...reportInNotification(content)];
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
  const kept = facts.filter(({ kind }) => kind !== "notice" && (isTyped || kind !== "prompt"));
  return [...kept, ...reportInNotification(prompt)];
}

function follow(record: JsonObject, state: ClaudeState): void {
  state.hasMainline ||= record.isSidechain !== true;
  state.bySubagent = state.hasMainline && record.isSidechain === true;
  // Editors, the desktop app and programs built on the SDK have other entry points, and a person may be typing there.
  state.isScripted = record.entrypoint === "sdk-cli" && asObject(record.origin).kind !== "human";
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

/** Some releases copy a subagent's tool calls and results into `progress` records, which name its folder and branch. */
function subagentCopy(outer: JsonObject): SubagentCopy | undefined {
  if (outer.type !== "progress") return undefined;
  const { type, agentId, message } = asObject(outer.data);
  if (type !== "agent_progress" || !asText(agentId)) return undefined;
  const { cwd, gitBranch, version, timestamp } = outer;
  const record: JsonObject = {
    cwd,
    gitBranch,
    version,
    timestamp,
    ...asObject(message),
    agentId,
    isSidechain: true,
  };
  // A reply's first record may have no copy, so a reply without the API's ids could be counted under two keys.
  if (!hasApiIds(record)) record.message = { ...asObject(record.message), usage: undefined };
  return { file: `agent-${agentId}.jsonl`, id: asText(record.uuid), record };
}

/** The first release knew every reply by its message id, which a relay may repeat. */
function formerTokenKeys(record: JsonObject): string[] {
  const { id, usage } = asObject(record.message);
  const hasTokens = asCount(asObject(usage).input_tokens) + asCount(asObject(usage).output_tokens) > 0;
  return hasTokens ? [(asText(id) || asText(record.uuid)).slice(0, 200)] : [];
}

export const claudeCodeReader: TranscriptReader = {
  owns: (record) =>
    ((record.type === "user" || record.type === "assistant") && "message" in record) ||
    (record.type === "attachment" && "attachment" in record) ||
    (record.type === "system" && "parentUuid" in record) ||
    (record.type === "last-prompt" && record.rewound === true),
  knownTypes: CLAUDE_CODE_RECORD_TYPES,
  tokenUses,
  formerTokenKeys,
  subagentFiles,
  subagentCopy,
  compactionPrefix: "agent-acompact",
  identify(record) {
    const [sessionId, cwd] = [asText(record.sessionId), asText(record.cwd)];
    return sessionId && cwd ? { sessionId, cwd, isSubagent: record.isSidechain === true } : undefined;
  },
  read(record, state) {
    if (record.type === "last-prompt") return readRewindNote(record, state);
    const rewind = readChain(record, state);
    if (record.type === "system") return [];
    follow(record, state);
    if (record.type === "user") return [...rewind, ...readUser(record, state)];
    if (record.type === "assistant") return readAssistant(record, state);
    return readAttachment(asObject(record.attachment), state);
  },
};
