import type { CommandResult, HookDialect } from "../hooks/event.ts";
import { parseStandardEvent, type ToolVariant } from "../hooks/standard.ts";
import { asList, asObject, asText, type JsonObject } from "../json.ts";

export const CLINE = "cline";

/** A failure without an exit code is that of a command that could not be started, or was stopped. */
export function clineCommandResult({ result, error, success }: JsonObject): CommandResult | undefined {
  const output = asText(result).replace(/^\[Command exited with code -?\d+\]\n|^\[stderr\]\n/gm, "");
  const code = success === true ? "0" : asText(error).match(/^Command exited with code (-?\d+)/)?.[1];
  return code === undefined ? undefined : { output, exitCode: Number(code) };
}

const TOOLS: ToolVariant = {
  shell: /^run_commands$/,
  edit: /^editor$/,
  read: /^(?:read_files|lorepin__read)$/,
  readPaths: ({ files }) => asList(files).map(({ path }) => asText(path)),
  readResult: ({ tool_response }) => clineCommandResult(asObject(tool_response)),
};

export const clineDialect: HookDialect = {
  id: CLINE,
  parse: (payload) => parseStandardEvent(CLINE, payload, TOOLS),
  hidesWarnings: true,
};
