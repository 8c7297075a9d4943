import { basename } from "node:path";
import { asObject, asText, contentText, type JsonObject } from "../json.ts";
import type { Fact } from "../transcripts/entry.ts";
import type { TranscriptReader } from "../transcripts/reader.ts";
import { redactAndClip } from "../transcripts/redact.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";
import { nextPosition, rewindTo } from "../transcripts/turns.ts";
import { readGoal, readNotification, readPrompt, readReply } from "./messages.ts";
import { CODEX_RECORD_TYPES } from "./record-types.ts";
import { type CodexState, readCall, readCommandEnd, readOutput, readPatchEnd } from "./transcript-tools.ts";

/** Codex copies a parent's history at once, and no model answers as quickly. */
const COPYING_MS = 500;

function readItem(item: JsonObject, state: CodexState): Fact[] {
  // Rollouts that have no other items still have this one.
  if (item.type === "Plan") state.plan = redactAndClip(asText(item.text));
  state.hasItems ||= item.type === "UserMessage";
  return state.hasItems ? readPayload({ ...item, item: undefined }, state) : [];
}

function readRollback({ num_turns }: JsonObject, state: CodexState): Fact[] {
  const { turns = [] } = state;
  const count = Math.min(asCount(num_turns), turns.length);
  return rewindTo(state, turns[turns.length - count]);
}

/** Messages are read from events and items only: as response items they come again, mixed with injected context. */
function readPayload(payload: JsonObject, state: CodexState): Fact[] {
  switch (payload.type) {
    case "item_completed":
      return readItem(asObject(payload.item), state);
    case "thread_goal_updated":
      return readGoal(payload, state);
    case "thread_rolled_back":
      return readRollback(payload, state);
    case "message":
      return readNotification(payload);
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

/**
 * A rollout may go on from the first records of another, which `history_base` counts. That is a fork, unless the
 * rollout replaces one of the same conversation: Codex rewinds by starting a file with a second id in its name.
 */
function readHistoryBase(meta: JsonObject, state: CodexState, file: string): Fact[] {
  const kept = asCount(asObject(meta.history_base).end_ordinal_exclusive);
  const parent = asText(meta.forked_from_id).slice(0, 100);
  if (kept > 0) state.continuedAt = state.recordAt;
  const isReplacement = basename(file).includes(`${asText(meta.id)}_`);
  if (isReplacement || (kept > 0 && !parent))
    return [{ kind: "rewind", from: kept, to: nextPosition(state) }];
  return kept > 0 ? [{ kind: "fork", parent, until: kept }] : [];
}

function readMeta(meta: JsonObject, state: CodexState, file: string): Fact[] {
  state.family = (asText(meta.forked_from_id) || asText(meta.id)).slice(0, 100);
  // A fork repeats its parent's record second.
  if (state.cwd !== "") return [];
  state.cwd = asText(meta.cwd);
  state.branch = asText(asObject(meta.git).branch) || null;
  state.hasItems = meta.history_mode === "paginated";
  // The SDK runs `codex exec` too, and a person may be typing in a program that is built on it.
  // The source is recorded once, so a conversation stays a script's even if a person resumes it.
  state.isScripted = meta.source === "exec" && !asText(meta.originator).startsWith("codex_sdk");
  if (!subagentOf(meta)) return readHistoryBase(meta, state, file);
  state.isInternal = !asObject(subagentOf(meta)).thread_spawn;
  if (meta.forked_from_id && !meta.history_base) state.copiedBefore = (state.recordAt ?? 0) + COPYING_MS;
  else state.speaker = "parent";
  return [];
}

function read(record: JsonObject, state: CodexState, file: string): Fact[] {
  const payload = asObject(record.payload);
  state.isCopy = (state.recordAt ?? 0) < (state.copiedBefore ?? 0);
  if (record.type === "session_meta") return readMeta(payload, state, file);
  if (record.type === "turn_context") {
    Object.assign(state, { cwd: asText(payload.cwd) || state.cwd, model: modelName(payload.model) });
    return [];
  }
  if (payload.type === "task_started") {
    state.isImported = asText(payload.turn_id).startsWith("external-import-turn-");
    state.isPlanning = payload.collaboration_mode_kind === "plan";
  }
  return state.isImported && payload.type !== "thread_goal_updated" ? [] : readPayload(payload, state);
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
  knownTypes: CODEX_RECORD_TYPES,
  // Codex estimates the tokens of an imported conversation, which it never used.
  tokenUses: (record, state: CodexState) => (state.isImported ? [] : tokenUses(record, state)),
  formerTokenKeys: (record, state: CodexState) =>
    state.isImported ? tokenUses(record, state).map(({ key }) => key) : [],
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
  read,
};
