import { nativePath } from "@lorepin/core-store/internal";
import type { HookDialect } from "../hooks/event.ts";
import { commandResult, parseStandardEvent, type ToolVariant } from "../hooks/standard.ts";
import { asText, parseObject } from "../json.ts";

export const CURSOR = "cursor";

const PROMPT_EVENT = "beforeSubmitPrompt";

const TOOLS: ToolVariant = {
  shell: /^Shell$/,
  read: /^MCP:read$/,
  readResult({ error, failure_type, error_message, tool_response, tool_output }) {
    if (failure_type === "error") return { output: asText(error_message), exitCode: undefined };
    // Cursor sends a tool's result as a string of JSON.
    return commandResult(error, tool_response ?? parseObject(asText(tool_output)) ?? tool_output);
  },
};

export const cursorDialect: HookDialect = {
  id: CURSOR,
  // Cursor also runs the hooks in Claude Code's settings.
  isSender: (payload) => Boolean(payload.cursor_version),
  parse(payload) {
    const roots = [payload.workspace_roots].flat().map(asText).filter(Boolean).map(nativePath);
    const session_id = payload.conversation_id ?? payload.session_id;
    const standard = { ...payload, session_id, error: payload.error ?? payload.failure_type };
    const name = payload.hook_event_name === PROMPT_EVENT ? "UserPromptSubmit" : undefined;
    const event = parseStandardEvent(CURSOR, standard, TOOLS, name);
    // Cursor takes only a permission from these hooks, so a cue would count as told and never arrive.
    if (event?.type === "before-tool" || event?.type === "subagent") return undefined;
    return event && { ...event, cwd: event.cwd || (roots[0] ?? ""), roots };
  },
  hidesWarnings: true,
  output: (name, { context, warning }) => ({
    ...(name === PROMPT_EVENT && { continue: true }),
    additional_context: context,
    user_message: warning,
  }),
};
