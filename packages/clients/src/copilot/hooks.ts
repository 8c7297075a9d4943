// With Claude Code's names for events, Copilot CLI sends Claude Code's fields and most of its tool names.
import type { HookDialect } from "../hooks/event.ts";
import { parseStandardEvent, standardOutput, type ToolVariant } from "../hooks/standard.ts";
import { asObject, asText } from "../json.ts";

export const COPILOT = "copilot";

/** A command that failed counts as a success. Only the last line of its result tells how it ended, or that it has not. */
export function splitShellResult(text: string): { output: string; exitCode?: number; shellId?: string } {
  const [line = ""] = text.slice(-500).match(/<[^<>\n]*(?:shellId|exit code)[^<>]*>\s*$/) ?? [];
  const exitCode = line.match(/with exit code (-?\d+)>/)?.[1];
  return {
    // Of a long output there is only the start, which says nothing of how the command ended.
    output: text.startsWith("Output too large to read at once")
      ? "…"
      : text.slice(0, text.length - line.length),
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    shellId: line.match(/shellId:? ([^\s>]+?)[.,]?(?=[\s>])/)?.[1],
  };
}

const TOOLS: ToolVariant = {
  shell: /^(?:bash|powershell)$/,
  read: /^lorepin-read$/,
  readResult({ tool_result }) {
    const { output, exitCode } = splitShellResult(asText(asObject(tool_result).text_result_for_llm));
    return exitCode === undefined ? undefined : { output, exitCode };
  },
};

export const copilotDialect: HookDialect = {
  id: COPILOT,
  // It also runs the hooks of VS Code, and a project's hooks for Claude Code. Only its hooks get this variable.
  isSender: ({ timestamp }, installedFor) =>
    ["claude-code", "vscode"].includes(installedFor) && Boolean(timestamp && process.env.COPILOT_PROJECT_DIR),
  projectVariable: "COPILOT_PROJECT_DIR",
  parse(payload) {
    const { hook_event_name, agentName, sessionId, parent_agent_id, source } = payload;
    const standard = {
      ...payload,
      // A subagent's start has no name, and its other events give its own id as the session's.
      hook_event_name: hook_event_name ?? (agentName && "SubagentStart"),
      session_id: sessionId ?? parent_agent_id ?? payload.session_id,
      source: source === "new" ? "startup" : source,
    };
    return parseStandardEvent(COPILOT, standard, TOOLS);
  },
  hidesWarnings: true,
  // Copilot CLI reads the top-level field, and `doctor` the standard one.
  output: (name, { context }) => ({ ...standardOutput(name, { context }), additionalContext: context }),
};
