import { nativePath } from "@lorepin/core-store/internal";
import { agentKey, type BeforeToolEvent, type FileEvent, type HookDialect } from "../hooks/event.ts";
import { parseStandardEvent } from "../hooks/standard.ts";
import { asObject, asText, type JsonObject } from "../json.ts";

/** The id of Claude Code. */
export const CLAUDE_CODE = "claude-code";

function fileEvent(payload: JsonObject, planned: BeforeToolEvent): FileEvent | undefined {
  const { file_path, offset, limit } = asObject(payload.tool_input);
  // A Read from the first line with a limit may still cover the whole file.
  const isFromTop = payload.tool_name === "Read" && Number(offset ?? 0) <= 1;
  if (!isFromTop && payload.tool_name !== "Write") return undefined;
  const isRanged = typeof offset === "number" || typeof limit === "number";
  return {
    client: CLAUDE_CODE,
    cwd: planned.cwd,
    roots: [],
    type: "file",
    action: isFromTop ? "read" : "write",
    lines: isRanged ? Number(limit ?? Number.POSITIVE_INFINITY) : undefined,
    reader: agentKey(planned),
    file: nativePath(asText(file_path)),
    planned,
  };
}

/** "whole" if the call showed the agent the entire file, and "part" if it was Lorepin's `read` of less. */
function seenIn({ tool_name, tool_input, tool_response }: JsonObject): "part" | "whole" | undefined {
  const [tool, input] = [asText(tool_name), asObject(tool_input)];
  if (tool.includes("lorepin")) return input.full ? "whole" : "part";
  const { numLines = 0, totalLines } = asObject(asObject(tool_response).file);
  const isAll = (input.offset ?? input.limit) === undefined || numLines === totalLines;
  return tool === "Write" || (tool === "Read" && isAll) ? "whole" : undefined;
}

export const claudeCodeDialect: HookDialect = {
  id: CLAUDE_CODE,
  projectVariable: "CLAUDE_PROJECT_DIR",
  parse(payload) {
    const event = parseStandardEvent(CLAUDE_CODE, payload);
    if (event?.type === "before-tool") return fileEvent(payload, event) ?? event;
    return event?.type === "tool" && "files" in event ? { ...event, seen: seenIn(payload) } : event;
  },
};
