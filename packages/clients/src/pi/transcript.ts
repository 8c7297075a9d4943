// pi's entries form a tree. When the user goes back to an earlier message, the next one names that place as its parent.
import { asList, asObject, asText, contentText, type JsonObject } from "../json.ts";
import { shellCall } from "../transcripts/command-facts.ts";
import type { Fact } from "../transcripts/entry.ts";
import {
  closeCall,
  dropForegroundCalls,
  openCall,
  promptFacts,
  replyFacts,
  type TranscriptReader,
} from "../transcripts/reader.ts";
import { type ChainState, followMessage, followRecord } from "../transcripts/record-chain.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";
import { type CallDescription, editCall, resultFacts } from "../transcripts/tool-calls.ts";
import { piCommandResult } from "./hooks.ts";
import { piTypedText } from "./prompt.ts";

interface PiState extends ChainState {
  /** The model of the latest reply. A compaction does not name its own. */
  model?: string;
}

const TYPES =
  `session message model_change thinking_level_change usage compaction context_edit branch_summary custom
  custom_message label session_info`.split(/\s+/);

function describeCall(tool: string, args: JsonObject, state: PiState): CallDescription {
  const edited = (field: string): string =>
    asList(args.edits ?? [args])
      .map((it) => asText(it[field]))
      .join("\n");
  if (tool === "bash" || tool === "powershell") return shellCall(asText(args.command), state.cwd);
  // pi takes a path with or without the `@` by which the user names a file.
  const path = asText(args.path).replace(/^@/, "");
  if (tool === "edit") return editCall(state, path, edited("oldText"), edited("newText"));
  return tool === "write" ? editCall(state, path, "", args.content) : {};
}

function readReply({ content, model, stopReason }: JsonObject, state: PiState): Fact[] {
  state.model = modelName(model);
  state.interrupted ||= stopReason === "aborted";
  for (const { type, id, name, arguments: args } of asList(content)) {
    const tool = asText(name);
    if (type === "toolCall")
      openCall(state, { id: asText(id), tool, ...describeCall(tool, asObject(args), state) });
  }
  return replyFacts(contentText(content));
}

function readResult(message: JsonObject, state: PiState): Fact[] {
  const call = closeCall(state, message.toolCallId);
  if (call?.command === undefined)
    return resultFacts(call, { output: "", isError: message.isError === true }, state);
  const ran = piCommandResult(message);
  return ran ? resultFacts(call, { ...ran, isError: false }, state) : [];
}

function read(record: JsonObject, state: PiState): Fact[] {
  if (record.type === "session") state.cwd = asText(record.cwd);
  const message = asObject(record.message);
  const link = { uuid: record.id, parentUuid: record.parentId };
  if (message.role === "user") {
    dropForegroundCalls(state);
    return [...followMessage(link, state), ...promptFacts(state, piTypedText(contentText(message.content)))];
  }
  followRecord(link, state, message.role === "assistant" || message.role === "toolResult");
  if (message.role === "assistant") return readReply(message, state);
  if (message.role === "toolResult") return readResult(message, state);
  // The user ran a command with `!`. With `!!` they keep it from the agent.
  const { role, command, output, exitCode, excludeFromContext } = message;
  if (role !== "bashExecution" || excludeFromContext || typeof exitCode !== "number") return [];
  return resultFacts(
    shellCall(asText(command), state.cwd),
    { output: asText(output), exitCode, isError: false },
    state,
  );
}

/** A fork copies entries with their ids and times, so each counts once. */
function tokenUses(record: JsonObject, state: PiState): TokenUse[] {
  const { usage, model = state.model } = asObject(record.message ?? record);
  if (!usage) return [];
  const { input, output, cacheRead, cacheWrite, cacheWrite1h } = asObject(usage);
  return [
    {
      key: `pi ${asText(record.id)} ${asText(record.timestamp)}`.slice(0, 200),
      model: modelName(model),
      input: asCount(input),
      output: asCount(output),
      cacheRead: asCount(cacheRead),
      cacheWrite: asCount(cacheWrite),
      hourWrite: asCount(cacheWrite1h),
    },
  ];
}

export const piReader: TranscriptReader = {
  owns: (record) =>
    record.type === "session"
      ? "id" in record && "cwd" in record
      : "parentId" in record && TYPES.includes(asText(record.type)),
  identify: ({ type, id, cwd }) =>
    type === "session" && cwd ? { sessionId: asText(id), cwd: asText(cwd), isSubagent: false } : undefined,
  read,
  tokenUses,
  knownTypes: TYPES,
};
