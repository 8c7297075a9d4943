import { asObject, asText, type JsonObject } from "../json.ts";
import { shellCall } from "../transcripts/command-facts.ts";
import type { Fact } from "../transcripts/entry.ts";
import { patchFacts } from "../transcripts/patch.ts";
import {
  closeCall,
  openCall,
  promptFacts,
  type ReaderState,
  replyFacts,
  type TranscriptReader,
} from "../transcripts/reader.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";
import { type CallDescription, editCall, resultFacts } from "../transcripts/tool-calls.ts";
import { splitShellResult } from "./hooks.ts";

/** Copilot CLI adds what a hook says to the tool's result, under this heading. */
const HOOK_HEADING = /\n\nTool "[^"\n]*" \w+\. Additional guidance from /;

/** An event's type begins with its group. Those that are not read hold the client's bookkeeping, or repeat others. */
const GROUPS =
  "assistant external_tool hook human_response mcp model permission session skill subagent system tool tool_search user";

function describeCall(tool: string, given: unknown, state: ReaderState): CallDescription {
  const args = asObject(given);
  switch (tool) {
    case "bash":
    case "powershell":
      return shellCall(asText(args.command), state.cwd);
    case "read_bash":
    case "read_powershell":
      return { polls: asText(args.shellId).slice(0, 100) };
    case "edit":
      return editCall(state, args.path, args.old_str, args.new_str);
    case "create":
      return editCall(state, args.path, "", args.file_text, true);
    case "apply_patch":
      return { facts: patchFacts(asText(args.input ?? args.patch ?? given), state.cwd) };
    default:
      return { isDelegation: tool === "task" && args.mode !== "background" };
  }
}

/** A command that takes long goes on in the background, and a later call reads how it ended. */
function readResult({ toolCallId, success, result, shellExecution }: JsonObject, state: ReaderState): Fact[] {
  const call = closeCall(state, toolCallId);
  const text = asText(asObject(result).content).split(HOOK_HEADING)[0] ?? "";
  if (!call || success !== true) return [];
  if ((call.command ?? call.polls) === undefined)
    return resultFacts(call, { output: text, isError: false }, state);
  const { output, shellId, ...printed } = splitShellResult(text);
  const { exitCode = printed.exitCode } = asObject(shellExecution);
  if (typeof exitCode !== "number") {
    if (shellId && call.command) openCall(state, { ...call, process: shellId.slice(0, 100) });
    return [];
  }
  const polled = call.polls && state.calls.findLast((it) => it.process === call.polls);
  return resultFacts(
    polled ? closeCall(state, polled.id) : call,
    { output, exitCode, isError: false },
    state,
  );
}

function read({ type, data: fields, agentId }: JsonObject, state: ReaderState): Fact[] {
  const data = asObject(fields);
  // A subagent's events are in the same file. Its report is the result of the call that started it.
  state.bySubagent = Boolean(agentId ?? data.parentToolCallId);
  if (type === "tool.execution_complete") return readResult(data, state);
  if (type === "tool.execution_start") {
    const tool = asText(data.toolName);
    openCall(state, { id: asText(data.toolCallId), tool, ...describeCall(tool, data.arguments, state) });
  }
  if (state.bySubagent) return [];
  switch (type) {
    case "session.start":
    case "session.resume":
    case "session.context_changed":
      state.cwd = asText(asObject(data.context ?? data).cwd) || state.cwd;
      // Its shells end with the client, and the next run numbers its own from the start.
      if (type === "session.resume") state.calls = [];
      return [];
    case "abort":
      state.interrupted = true;
      return [];
    case "user.message":
      // A message with a source comes from a skill, a schedule or another agent.
      if ((data.source ?? "user") !== "user" || data.isAutopilotContinuation) return [];
      return promptFacts(state, asText(data.content));
    case "assistant.message":
      return replyFacts(asText(data.content));
    case "session.task_complete":
      return replyFacts(asText(data.summary));
    default:
      return [];
  }
}

/** Its input tokens include those of the cache. Older releases wrote only totals, which are not read. */
function tokenUses({ type, id, data }: JsonObject): TokenUse[] {
  if (type !== "session.usage_record") return [];
  const usage = asObject(asObject(data).usage);
  const [cacheRead, cacheWrite] = [asCount(usage.cacheReadTokens), asCount(usage.cacheWriteTokens)];
  const input = Math.max(0, asCount(usage.inputTokens) - cacheRead - cacheWrite);
  const key = (asText(usage.apiCallId) || asText(id)).slice(0, 200);
  return [
    {
      key,
      model: modelName(usage.model),
      input,
      output: asCount(usage.outputTokens),
      cacheRead,
      cacheWrite,
      hourWrite: 0,
    },
  ];
}

export const copilotReader: TranscriptReader = {
  // VS Code's own transcripts have the same events.
  owns: (record) =>
    "parentId" in record &&
    "data" in record &&
    record.type !== "custom" &&
    !asObject(record.data).vscodeVersion,
  identify({ type, data }) {
    const { sessionId, context } = asObject(data);
    const cwd = type === "session.start" && asText(asObject(context).cwd);
    return cwd ? { sessionId: asText(sessionId), cwd, isSubagent: false } : undefined;
  },
  read,
  tokenUses,
  knownTypes: ["abort", ...GROUPS.split(" ").map((group) => `${group}.*`)],
};
