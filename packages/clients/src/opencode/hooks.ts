import type { HookDialect } from "../hooks/event.ts";
import { parseStandardEvent, type ToolVariant } from "../hooks/standard.ts";
import { asObject, asText } from "../json.ts";

export const OPENCODE = "opencode";

const TOOLS: ToolVariant = {
  shell: /^bash$/,
  edit: /^(?:edit|multiedit|write)$/,
  read: /^(?:read|lorepin_read)$/,
  readPaths: ({ filePath }) => [asText(filePath)],
  // A command that failed counts as completed, and one that was stopped has no exit code.
  readResult({ tool_response }) {
    const { output, exit } = asObject(tool_response);
    return typeof exit === "number" ? { output: asText(output), exitCode: exit } : undefined;
  },
};

export const opencodeDialect: HookDialect = {
  id: OPENCODE,
  parse: (payload) => parseStandardEvent(OPENCODE, payload, TOOLS),
};
