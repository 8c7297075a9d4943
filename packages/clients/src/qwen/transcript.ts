// Qwen Code's records are chained as Claude Code's are, and hold messages in the shape of Gemini's API.
import { basename, dirname, join } from "node:path";
import { resolveShellPath } from "../commands/shell.ts";
import { asList, asObject, asText, contentText, type JsonObject } from "../json.ts";
import { shellCall } from "../transcripts/command-facts.ts";
import type { Fact } from "../transcripts/entry.ts";
import { filesIn } from "../transcripts/folders.ts";
import {
  closeCall,
  dropForegroundCalls,
  openCall,
  promptFacts,
  replyFacts,
  type TranscriptReader,
} from "../transcripts/reader.ts";
import { type ChainState, followMessage, followRecord } from "../transcripts/record-chain.ts";
import { withoutSpans } from "../transcripts/spans.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";
import { type CallDescription, editCall, resultFacts, tasksCall } from "../transcripts/tool-calls.ts";
import { splitShellReport } from "./hooks.ts";

interface QwenState extends ChainState {
  /** The branch that the last record named. */
  notedBranch?: string;
}

const partsOf = ({ message }: JsonObject): JsonObject[] => asList(asObject(message).parts);

function describeCall(tool: string, args: JsonObject, state: QwenState): CallDescription {
  switch (tool) {
    case "run_shell_command":
      return args.is_background === true
        ? {}
        : shellCall(asText(args.command), resolveShellPath(state.cwd, asText(args.directory)));
    case "edit":
      return editCall(state, args.file_path, args.old_string, args.new_string);
    case "write_file":
      return editCall(state, args.file_path, "", args.content);
    case "notebook_edit":
      return editCall(state, args.notebook_path, "", "");
    case "todo_write":
      return tasksCall(args.todos, "content");
    default:
      return { isDelegation: tool === "agent" || tool === "task" };
  }
}

function readReply(record: JsonObject, state: QwenState): Fact[] {
  for (const { functionCall } of partsOf(record).filter((part) => part.functionCall)) {
    const { id, name, args } = asObject(functionCall);
    const tool = asText(name);
    openCall(state, { id: asText(id), tool, ...describeCall(tool, asObject(args), state) });
  }
  return replyFacts(contentText(partsOf(record).filter((part) => !part.thought)));
}

/** What a hook says is added to the response. What the user is shown has none of it, but a subagent's file may lack that. */
function readResult(
  { id, response }: JsonObject,
  { status, resultDisplay }: JsonObject,
  state: QwenState,
): Fact[] {
  const call = closeCall(state, id);
  const [{ output, error }, shown] = [asObject(response), asObject(resultDisplay)];
  state.interrupted ||= status === "cancelled";
  if (call?.command === undefined)
    return resultFacts(call, { output: asText(shown.result), isError: error !== undefined }, state);
  const { exitCode } = shown;
  const ran =
    typeof exitCode === "number"
      ? { output: asText(shown.output), exitCode }
      : splitShellReport(asText(output ?? error));
  return ran ? resultFacts(call, { ...ran, isError: false }, state) : [];
}

/** `displayText` is what was typed, before hooks' context and the files that it names were added. */
function readPrompt(record: JsonObject, state: QwenState): Fact[] {
  const { displayText = contentText(partsOf(record)) } = asObject(record.systemPayload);
  return promptFacts(state, withoutSpans(asText(displayText), "qwen:user-prompt-submit-context"));
}

function read(record: JsonObject, state: QwenState): Fact[] {
  const { type, subtype, provenance = "real_user" } = record;
  state.cwd = asText(record.cwd) || state.cwd;
  // The note may be older than a switch that a command has made since.
  const branch = asText(record.gitBranch);
  if (branch && branch !== "HEAD" && branch !== state.notedBranch)
    Object.assign(state, { branch, notedBranch: branch });
  if (type === "user" && provenance === "real_user" && !subtype) {
    dropForegroundCalls(state);
    return [...followMessage(record, state), ...readPrompt(record, state)];
  }
  followRecord(record, state, type === "assistant" || type === "tool_result");
  if (type === "assistant") return readReply(record, state);
  if (subtype === "mid_turn_user_message" && provenance === "real_user") return readPrompt(record, state);
  const responses = partsOf(record).flatMap(({ functionResponse }) => functionResponse ?? []);
  return responses.flatMap((it) => readResult(asObject(it), asObject(record.toolCallResult), state));
}

/** Replies have their tokens too, but only these records also cover subagents and compaction, and name their model. */
function tokenUses({ systemPayload }: JsonObject): TokenUse[] {
  const event = asObject(asObject(systemPayload).uiEvent);
  if (event["event.name"] !== "qwen-code.api_response") return [];
  const [prompt, cacheRead] = [asCount(event.input_token_count), asCount(event.cached_content_token_count)];
  return [
    {
      key: `qwen ${asText(event["event.timestamp"])} ${asText(event.response_id)}`.slice(0, 200),
      model: modelName(event.model),
      input: Math.max(0, prompt - cacheRead),
      // Some providers count thoughts as output, and others beside it.
      output: Math.max(asCount(event.output_token_count), asCount(event.total_token_count) - prompt),
      cacheRead,
      cacheWrite: 0,
      hourWrite: 0,
    },
  ];
}

function subagentFiles(transcript: string): string[] {
  const chats = dirname(transcript);
  if (basename(chats) !== "chats") return [];
  return filesIn(join(chats, "..", "subagents", basename(transcript, ".jsonl")), /^agent-.*\.jsonl$/);
}

export const qwenReader: TranscriptReader = {
  owns: (record) => "uuid" in record && ("systemPayload" in record || "parts" in asObject(record.message)),
  identify: ({ sessionId, cwd, isSidechain }) =>
    sessionId && cwd
      ? { sessionId: asText(sessionId), cwd: asText(cwd), isSubagent: isSidechain === true }
      : undefined,
  read,
  tokenUses,
  subagentFiles,
  knownTypes: ["user", "assistant", "tool_result", "system"],
};
