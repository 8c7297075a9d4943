import type { CommandResult, HookDialect } from "../hooks/event.ts";
import { parseStandardEvent, type ToolVariant } from "../hooks/standard.ts";
import { asObject, contentText, type JsonObject } from "../json.ts";

export const PI = "pi";

/** A failure's exit code is at the end of its text. Any other error is that of a command that was blocked or stopped. */
export function piCommandResult({ content, isError }: JsonObject): CommandResult | undefined {
  // An extension's cues are blocks of their own, after the output.
  const text = contentText([content].flat().slice(0, 1));
  if (isError !== true) return { output: text, exitCode: 0 };
  const [line, code] = text.slice(-100).match(/Command exited with code (\d+)\s*$/) ?? [];
  return line ? { output: text.slice(0, -line.length), exitCode: Number(code) } : undefined;
}

const TOOLS: ToolVariant = {
  shell: /^(?:bash|powershell)$/,
  edit: /^(?:edit|write)$/,
  read: /^read$/,
  readResult: ({ tool_response }) => piCommandResult(asObject(tool_response)),
};

export const piDialect: HookDialect = {
  id: PI,
  parse: (payload) => parseStandardEvent(PI, payload, TOOLS),
};
