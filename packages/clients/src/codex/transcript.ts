import { asObject, asText, contentText, type JsonObject } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import {
  dropForegroundCalls,
  promptFacts,
  replyFacts,
  type TranscriptReader,
} from "../transcripts/reader.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";
import { type CodexState, readCall, readCommandEnd, readOutput, readPatchEnd } from "./transcript-tools.ts";

const REQUEST_HEADING = "## My request for Codex:";

function readPrompt(text: string, state: CodexState): Fact[] {
  dropForegroundCalls(state);
  if (state.speaker === "review") return [{ kind: "notice" }];
  // The desktop app and the editor extension put open files before the request.
  const heading = text.indexOf(REQUEST_HEADING);
  return promptFacts(state, heading < 0 ? text : text.slice(heading + REQUEST_HEADING.length));
}

/** The desktop app ends replies with directives to itself. */
const readReply = (text: string): Fact[] => replyFacts(text.replace(/^::[\w-]+\{.*\}$/gm, ""));

/** Messages are read from events and items only: as response items they come again, mixed with injected context. */
function readPayload(payload: JsonObject, state: CodexState): Fact[] {
  switch (payload.type) {
    case "item_completed":
      state.hasItems ||= asObject(payload.item).type === "UserMessage";
      return state.hasItems ? readPayload({ ...asObject(payload.item), item: undefined }, state) : [];
    case "user_message":
    case "UserMessage":
      return readPrompt(contentText(payload.message ?? payload.content), state);
    case "agent_message":
    case "AgentMessage":
      return readReply(contentText(payload.message ?? payload.content));
    case "function_call":
    case "custom_tool_call":
      return readCall(payload, state);
    case "function_call_output":
    case "custom_tool_call_output":
      return readOutput(payload, state);
    case "exec_command_end":
    case "CommandExecution":
      return readCommandEnd(payload, state);
    case "patch_apply_end":
    case "FileChange":
      return readPatchEnd(payload, state);
    case "entered_review_mode":
    case "exited_review_mode":
      state.speaker = payload.type === "entered_review_mode" ? "review" : undefined;
      return [];
    case "turn_aborted":
      state.interrupted = true;
      return [];
    default:
      return [];
  }
}

const subagentOf = (meta: JsonObject): unknown => asObject(meta.source).subagent;

function readMeta(meta: JsonObject, state: CodexState): void {
  state.family = (asText(meta.forked_from_id) || asText(meta.id)).slice(0, 100);
  // A fork repeats its parent's record second.
  if (state.cwd !== "") return;
  state.cwd = asText(meta.cwd);
  state.branch = asText(asObject(meta.git).branch) || null;
  if (subagentOf(meta) && !meta.forked_from_id) state.speaker = "parent";
}

/** A token count has no id. Its running total identifies it, and stays the same when the count is repeated. */
function tokenUses(record: JsonObject, { family = "", model = "unknown" }: CodexState): TokenUse[] {
  const payload = asObject(record.payload);
  if (record.type !== "event_msg" || payload.type !== "token_count") return [];
  const info = asObject(payload.info);
  const [last, total] = [asObject(info.last_token_usage), asObject(info.total_token_usage)];
  const [cacheRead, cacheWrite] = [asCount(last.cached_input_tokens), asCount(last.cache_write_input_tokens)];
  return [
    {
      key: [family, ...[total.input_tokens, total.cached_input_tokens, total.output_tokens].map(Number)].join(
        " ",
      ),
      model,
      input: Math.max(0, asCount(last.input_tokens) - cacheRead - cacheWrite),
      output: asCount(last.output_tokens),
      cacheRead,
      cacheWrite,
      hourWrite: 0,
    },
  ];
}

export const codexReader: TranscriptReader = {
  owns: (record) =>
    /^(?:session_meta|turn_context|response_item|event_msg)$/.test(asText(record.type)) &&
    "payload" in record,
  tokenUses,
  identify(record) {
    const meta = asObject(record.payload);
    if (record.type !== "session_meta") return undefined;
    const parent = asText(asObject(asObject(subagentOf(meta)).thread_spawn).parent_thread_id);
    return {
      sessionId: parent || asText(meta.id),
      cwd: asText(meta.cwd),
      isSubagent: Boolean(subagentOf(meta)),
    };
  },
  read(record, state) {
    const payload = asObject(record.payload);
    if (record.type === "session_meta") readMeta(payload, state);
    if (record.type === "turn_context")
      Object.assign(state, { cwd: asText(payload.cwd) || state.cwd, model: modelName(payload.model) });
    return record.type === "event_msg" || record.type === "response_item" ? readPayload(payload, state) : [];
  },
};
