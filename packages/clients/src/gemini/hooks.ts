import type { HookDialect } from "../hooks/event.ts";
import { commandResult, parseStandardEvent, type ToolVariant } from "../hooks/standard.ts";
import { asObject, asText } from "../json.ts";

export const GEMINI = "gemini";

const STANDARD_NAMES: Record<string, string> = {
  BeforeAgent: "UserPromptSubmit",
  AfterTool: "PostToolUse",
  AfterAgent: "Stop",
};

const TOOLS: ToolVariant = {
  shell: /^run_shell_command$/,
  edit: /^(?:replace|write_file)$/,
  read: /^read_file$/,
  readResult({ error, tool_response }) {
    const { llmContent, returnDisplay } = asObject(tool_response);
    const exitCode = asText(llmContent).match(/^Exit Code: (\d+)$/m)?.[1];
    return commandResult(error, { output: returnDisplay, exitCode });
  },
};

export const geminiDialect: HookDialect = {
  id: GEMINI,
  parse: (payload) =>
    parseStandardEvent(GEMINI, payload, TOOLS, STANDARD_NAMES[asText(payload.hook_event_name)]),
};
