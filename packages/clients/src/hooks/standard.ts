// The hook format that Claude Code introduced. Other clients use it with changes, which their own parsers supply.

import { nativePath } from "@lorepin/core-store/internal";
import { asObject, asText, type JsonObject } from "../json.ts";
import type { CommandResult, CueEvent, HookEvent, HookReply, ToolCall, ToolUse } from "./event.ts";

/** How a client's tools differ from the standard ones. The patterns match its additional tool names. */
export interface ToolVariant {
  shell?: RegExp;
  edit?: RegExp;
  read?: RegExp;
  readResult?(payload: JsonObject): CommandResult | undefined;
  /** Paths that a tool's input names in fields other than the standard ones. */
  readPaths?(input: JsonObject): string[];
}

const STANDARD_TOOLS = {
  shell: /^(?:Bash|PowerShell)$/,
  edit: /Edit$|^(?:Write|apply_patch)$/,
  read: /^(?:Read|mcp_.*lorepin_+read)$/,
};

export function commandResult(error: unknown, response: unknown): CommandResult | undefined {
  const message = asText(error);
  const [prefix, code] = message.match(/^Exit code (\d+)\n?/) ?? [];
  // An error without an exit code means that the command was refused or interrupted.
  if (message) return prefix ? { output: message.slice(prefix.length), exitCode: Number(code) } : undefined;
  if (typeof response === "string") return { output: response, exitCode: undefined };
  const { stdout, stderr, output, exitCode = 0 } = asObject(response);
  return { output: `${asText(stdout ?? output)}\n${asText(stderr)}`, exitCode: Number(exitCode) };
}

function toolCall({ tool_name, tool_input }: JsonObject, variant: ToolVariant): ToolCall | undefined {
  const [tool, input] = [asText(tool_name), asObject(tool_input)];
  const is = (kind: keyof typeof STANDARD_TOOLS): boolean =>
    [STANDARD_TOOLS[kind], variant[kind]].some((names) => names?.test(tool));
  const command = asText(input.command ?? input.input);
  if (is("shell")) return { command };
  if (!is("edit") && !is("read")) return undefined;
  const named = asText(input.file_path ?? input.notebook_path ?? input.file ?? input.path);
  const patched = (command || asText(tool_input)).match(/(?<=^\*\*\* (?:Add|Update) File: ).+/gm) ?? [];
  const files = [
    ...new Set([named, ...(variant.readPaths?.(input) ?? []), ...patched].map(nativePath)),
  ].filter(Boolean);
  return files.length > 0 ? { files, isEdit: is("edit") } : undefined;
}

function toolUse(payload: JsonObject, variant: ToolVariant): ToolUse | undefined {
  const { error, tool_response } = payload;
  const call = toolCall(payload, variant);
  if (!call || "files" in call) return error || asObject(tool_response).error ? undefined : call;
  const result = variant.readResult ? variant.readResult(payload) : commandResult(error, tool_response);
  return result && { ...call, ...result };
}

/** Event names are matched in any case. `name` is the standard name, if the client calls the event something else. */
export function parseStandardEvent(
  client: string,
  payload: JsonObject,
  tools: ToolVariant = {},
  name = asText(payload.hook_event_name),
): HookEvent | CueEvent | undefined {
  const origin = { client, cwd: nativePath(asText(payload.cwd)), roots: [] };
  const [session, agent] = [asText(payload.session_id), asText(payload.agent_id)];
  if (!session) throw new Error("the hook's input named no session");
  const byAgent = { ...origin, name: asText(payload.hook_event_name), session, agent };
  if (/^postToolUse/i.test(name)) {
    const use = toolUse(payload, tools);
    return use && { ...byAgent, type: "tool", ...use };
  }
  if (/^preToolUse$/i.test(name)) {
    const call = toolCall(payload, tools);
    return call && { ...byAgent, type: "before-tool", ...call };
  }
  // A subagent's prompt is not the user's, and its start and end are not the conversation's.
  if (payload.agent_id) return /^subagentStart$/i.test(name) ? { ...byAgent, type: "subagent" } : undefined;
  if (/^userPromptSubmit$/i.test(name)) return { ...byAgent, type: "prompt", prompt: asText(payload.prompt) };
  const common = { ...origin, sessionId: session, transcript: nativePath(asText(payload.transcript_path)) };
  if (/^sessionStart$/i.test(name))
    return { ...common, type: "start", source: asText(payload.source) || "startup" };
  if (/^sessionEnd$/i.test(name))
    return { ...common, type: "end", reason: asText(payload.reason) || "other" };
  return /^(?:stop|preCompact)$/i.test(name) ? { ...common, type: "turn-end" } : undefined;
}

export const standardOutput = (hookEventName: string, { context, warning }: HookReply): object => ({
  hookSpecificOutput: context ? { hookEventName, additionalContext: context } : undefined,
  systemMessage: warning,
});

/** The output that stops a `FileEvent`'s tool call. The model gets the reason as the tool's error. */
export function declineOutput(reason: string): string {
  const decision = { permissionDecision: "deny", permissionDecisionReason: reason };
  return JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", ...decision } });
}
