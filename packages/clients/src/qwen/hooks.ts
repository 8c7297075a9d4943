import type { HookDialect } from "../hooks/event.ts";
import { parseStandardEvent, type ToolVariant } from "../hooks/standard.ts";
import { asObject, asText } from "../json.ts";

export const QWEN = "qwen";

/** A command's result is a report for the model: the command, its folder, its output, and then how it ended. */
export function splitShellReport(report: string): { output: string; exitCode: number } | undefined {
  const [start, end] = [report.indexOf("\nOutput: "), report.lastIndexOf("\nError: ")];
  const code = report.slice(end).match(/^Exit Code: (\d+)$/m)?.[1];
  if (start < 0 || end < start || !code) return undefined;
  return { output: report.slice(start + "\nOutput: ".length, end), exitCode: Number(code) };
}

const TOOLS: ToolVariant = {
  shell: /^run_shell_command$/,
  edit: /^(?:edit|write_file|notebook_edit)$/,
  read: /^read_file$/,
  readResult: ({ error, tool_response }) =>
    splitShellReport(asText(error ?? asObject(tool_response).llmContent)),
};

export const qwenDialect: HookDialect = {
  id: QWEN,
  hidesWarnings: true,
  projectVariable: "QWEN_PROJECT_DIR",
  parse(payload) {
    const event = parseStandardEvent(QWEN, { ...payload, prompt: payload.submitted_prompt }, TOOLS);
    // The prompt's hook runs again after each tool, and for what the client sends in the user's name.
    return event?.type === "prompt" && !event.prompt ? undefined : event;
  },
};
