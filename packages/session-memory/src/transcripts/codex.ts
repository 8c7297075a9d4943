import { readCall, readCommandEnd, readOutput, readPatchEnd } from "./codex-tools.ts";
import type { Fact } from "./entry.ts";
import { dropForegroundCalls, type Format, promptFacts, type ReaderState, replyFacts } from "./format.ts";
import { asObject, asText, type Json, textOf } from "./json.ts";
import { codexUse, modelName } from "./token-use.ts";

const REQUEST_HEADING = "## My request for Codex:";

function readPrompt(text: string, state: ReaderState): Fact[] {
  dropForegroundCalls(state);
  if (state.speaker === "review") return [{ kind: "notice" }];
  // The desktop app and the editor extension put open files before the request.
  const heading = text.indexOf(REQUEST_HEADING);
  return promptFacts(state, heading < 0 ? text : text.slice(heading + REQUEST_HEADING.length));
}

/** The desktop app ends replies with directives to itself. */
const readReply = (text: string): Fact[] => replyFacts(text.replace(/^::[\w-]+\{.*\}$/gm, ""));

/** Messages are read from events and items only: as response items they come again, mixed with injected context. */
function readPayload(payload: Json, state: ReaderState): Fact[] {
  switch (payload.type) {
    case "item_completed":
      state.hasItems ||= asObject(payload.item).type === "UserMessage";
      return state.hasItems ? readPayload({ ...asObject(payload.item), item: undefined }, state) : [];
    case "user_message":
    case "UserMessage":
      return readPrompt(textOf(payload.message ?? payload.content), state);
    case "agent_message":
    case "AgentMessage":
      return readReply(textOf(payload.message ?? payload.content));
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

const subagentOf = (meta: Json): unknown => asObject(meta.source).subagent;

function readMeta(meta: Json, state: ReaderState): void {
  state.family = (asText(meta.forked_from_id) || asText(meta.id)).slice(0, 100);
  // A fork repeats its parent's record second.
  if (state.cwd !== "") return;
  state.cwd = asText(meta.cwd);
  state.branch = asText(asObject(meta.git).branch) || null;
  if (subagentOf(meta) && !meta.forked_from_id) state.speaker = "parent";
}

export const codexFormat: Format = {
  client: "codex",
  owns: (record) =>
    /^(?:session_meta|turn_context|response_item|event_msg)$/.test(asText(record.type)) &&
    "payload" in record,
  useIn: codexUse,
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
