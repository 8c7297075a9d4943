// VS Code has two kinds of agent, the local one and Copilot sessions, whose fields and tool names differ.
import { CLAUDE_CODE } from "../claude-code/hooks.ts";
import { COPILOT } from "../copilot/hooks.ts";
import type { HookDialect } from "../hooks/event.ts";
import { commandResult, parseStandardEvent, standardOutput, type ToolVariant } from "../hooks/standard.ts";
import { asList, asObject, asText } from "../json.ts";

export const VSCODE = "vscode";

const TOOLS: ToolVariant = {
  shell: /^(?:bash|powershell|run_in_terminal)$/,
  edit: /^(?:edit|create|create_file|(?:multi_)?replace_string_in_file|insert_edit_into_file)$/,
  read: /^(?:view|read_file|lorepin-read)$/,
  readResult: ({ error, tool_response, tool_result }) =>
    commandResult(error, tool_response ?? asObject(tool_result).text_result_for_llm),
  readPaths: (input) => [input, ...asList(input.replacements)].map((it) => asText(it.filePath)),
};

export const vscodeDialect: HookDialect = {
  id: VSCODE,
  // It also runs Claude Code's hooks, which otherwise get no timestamp, and Copilot CLI's.
  isSender: ({ timestamp, transcript_path }, installedFor) =>
    (installedFor === CLAUDE_CODE && timestamp !== undefined && !process.env.CLAUDE_PID) ||
    (installedFor === COPILOT && /copilot-chat/i.test(asText(transcript_path))),
  parse(payload) {
    const source = payload.source === "new" ? "startup" : payload.source;
    const standard = {
      hook_event_name: payload.hookEventName,
      session_id: payload.sessionId,
      ...payload,
      source,
    };
    return parseStandardEvent(VSCODE, standard, TOOLS);
  },
  // The local agent reads the standard form, and Copilot sessions read the top-level field.
  output: (name, reply) => ({ ...standardOutput(name, reply), additionalContext: reply.context }),
};
