// What a client sends to a hook, and what it takes back. Loaded in every folder, so it imports no library.
import { type Fields, fields } from "./fields.ts";

/** `doctor`'s: a start that is answered and leaves no trace. */
export const PROBE_SESSION = "lorepin-doctor";

interface Origin {
  /** Not always the one whose settings have the hook: Cursor and VS Code run Claude Code's too. */
  client: string;
  cwd: string;
  /** An editor's other folders. */
  roots: string[];
}

export type HookEvent = Origin & { sessionId: string; transcript: string } & (
    | { type: "start"; source: string }
    | { type: "turn-end" }
    | { type: "end"; reason: string }
  );

/** A whole file is about to be read or replaced. `reader` is the conversation, or the subagent, that asks. */
export type FileEvent = Origin & {
  type: "file";
  action: "read" | "write";
  reader: string;
  file: string;
  /** Of a ranged Read: how many, from the first. */
  lines?: number;
};

/** A tool has read or changed a file, or run a command. `name` is the client's for the event. */
export type ToolEvent = Origin & { type: "tool"; name: string; session: string; agent: string } & ToolUse;

type ToolUse =
  | { files: string[]; isEdit: boolean; sight?: "part" | "whole" }
  | { command: string; output: string; exitCode: number | undefined };

const SHELLS = /^(?:[Bb]ash|Shell|powershell|run_shell_command|run_in_terminal)$/;
const EDITS =
  /Edit$|^(?:Write|edit|create|replace|write_file|create_file|(?:multi_)?replace_string_in_file|insert_edit_into_file)$/;
const READS = /^(?:Read|view|read_file|MCP:read|lorepin-read|mcp_.*lorepin_+read)$/;

const text = (value: unknown): string => (typeof value === "string" ? value : "");

export const readerOf = ({ session, agent }: { session: string; agent: string }): string =>
  `${session} ${agent}`.trim();

function fileEvent(payload: Fields, origin: Origin): FileEvent | undefined {
  const { file_path, offset, limit } = fields(payload.tool_input);
  // A Read from the first line with a limit may still cover the whole file.
  const isFromTop = payload.tool_name === "Read" && Number(offset ?? 0) <= 1;
  if (origin.client !== "claude-code" || (!isFromTop && payload.tool_name !== "Write")) return undefined;
  const isRanged = typeof offset === "number" || typeof limit === "number";
  const lines = isRanged ? Number(limit ?? Number.POSITIVE_INFINITY) : undefined;
  const reader = readerOf({ session: text(payload.session_id), agent: text(payload.agent_id) });
  return {
    ...origin,
    type: "file",
    action: isFromTop ? "read" : "write",
    lines,
    reader,
    file: text(file_path),
  };
}

/** Cursor gives a tool's result as the text of an object. */
function parsed(value: unknown): unknown {
  try {
    return JSON.parse(text(value));
  } catch {
    return value;
  }
}

function resultOf(payload: Fields): { output: string; exitCode: number | undefined } | undefined {
  if (payload.failure_type === "error") return { output: text(payload.error_message), exitCode: undefined };
  const error = text(payload.error ?? payload.failure_type);
  const response =
    payload.tool_response ?? fields(payload.tool_result).text_result_for_llm ?? parsed(payload.tool_output);
  const [prefix, code] = error.match(/^Exit code (\d+)\n?/) ?? [];
  // An error without an exit code is a command that was refused or interrupted.
  if (error) return prefix ? { output: error.slice(prefix.length), exitCode: Number(code) } : undefined;
  if (typeof response === "string") return { output: response, exitCode: undefined };
  const { stdout, stderr, output, exitCode = 0, llmContent, returnDisplay } = fields(response);
  const stated = text(llmContent).match(/^Exit Code: (\d+)$/m)?.[1] ?? exitCode;
  return { output: `${text(stdout ?? output ?? returnDisplay)}\n${text(stderr)}`, exitCode: Number(stated) };
}

/** Whether a call gave the agent all of a file, or was Lorepin's `read` of less. */
function sightIn(tool: string, input: Fields, response: unknown): "part" | "whole" | undefined {
  if (tool.includes("lorepin")) return input.full ? "whole" : "part";
  const { numLines = 0, totalLines } = fields(fields(response).file);
  const isAll = (input.offset ?? input.limit) === undefined || numLines === totalLines;
  return tool === "Write" || (tool === "Read" && isAll) ? "whole" : undefined;
}

function toolUse(payload: Fields): ToolUse | undefined {
  const [tool, input] = [text(payload.tool_name), fields(payload.tool_input)];
  const command = text(input.command ?? input.input);
  const result = SHELLS.test(tool) && resultOf(payload);
  if (result) return { command, ...result };
  if (payload.error || payload.failure_type || fields(payload.tool_response).error) return undefined;
  const isEdit = tool === "apply_patch" || EDITS.test(tool);
  if (!isEdit && !READS.test(tool)) return undefined;
  const named = [input, ...[input.replacements ?? []].flat().map(fields)].map((it) =>
    text(it.file_path ?? it.filePath ?? it.notebook_path ?? it.file ?? it.path),
  );
  const patched = (command || text(payload.tool_input)).match(/(?<=^\*\*\* (?:Add|Update) File: ).+/gm) ?? [];
  const files = [...new Set([...named, ...patched])].filter(Boolean);
  return files.length > 0 ? { files, isEdit, sight: sightIn(tool, input, payload.tool_response) } : undefined;
}

function originOf(payload: Fields, named: string): Origin {
  const roots = [payload.workspace_roots].flat().map(text).filter(Boolean);
  // Only VS Code dates its events among the clients that read Claude Code's settings.
  const isVsCode = named === "claude-code" && payload.timestamp !== undefined && !process.env.CLAUDE_PID;
  const client = payload.cursor_version ? "cursor" : isVsCode ? "vscode" : named;
  return { client, cwd: text(payload.cwd) || (roots[0] ?? ""), roots };
}

/** Gives `undefined` for an event that Lorepin has nothing to do for, and throws on input that is no event. */
export function parseHookEvent(input: string, client: string): HookEvent | FileEvent | ToolEvent | undefined {
  let payload: Fields;
  try {
    payload = { ...JSON.parse(input.trim()) };
  } catch {
    // The parser's own message would quote the input, and so might log a secret.
    throw new Error("the hook's input was not JSON");
  }
  const [origin, name] = [originOf(payload, client), text(payload.hook_event_name ?? payload.hookEventName)];
  const sessionId = text(payload.conversation_id ?? payload.session_id ?? payload.sessionId);
  if (!sessionId) throw new Error("the hook's input named no session");
  if (name === "PreToolUse") return fileEvent(payload, origin);
  if (/^(?:postToolUse|AfterTool)/i.test(name)) {
    const use = toolUse(payload);
    return (
      use && { ...origin, type: "tool", name, session: sessionId, agent: text(payload.agent_id), ...use }
    );
  }
  const common = { ...origin, sessionId, transcript: text(payload.transcript_path) };
  if (payload.agent_id) return undefined;
  if (/^sessionStart$/i.test(name))
    return { ...common, type: "start", source: text(payload.source).replace("new", "") || "startup" };
  if (/^sessionEnd$/i.test(name)) return { ...common, type: "end", reason: text(payload.reason) || "other" };
  return /^(?:stop|preCompact|afterAgent)$/i.test(name) ? { ...common, type: "turn-end" } : undefined;
}

/**
 * `context` goes to the model and `warning` to the user. Only a start and a tool have output: at a turn's end it would
 * cost another.
 */
export function hookOutput(
  event: HookEvent | ToolEvent,
  { context, warning }: { context?: string; warning?: string },
): string {
  if (!context && !warning) return "";
  if (event.client === "cursor")
    return JSON.stringify({ additional_context: context, user_message: warning });
  const hookEventName = event.type === "tool" ? event.name : "SessionStart";
  const hookSpecificOutput = context ? { hookEventName, additionalContext: context } : undefined;
  // VS Code's local agent reads the first form, and its Copilot sessions the second.
  const additionalContext = event.client === "vscode" ? context : undefined;
  return JSON.stringify({ hookSpecificOutput, additionalContext, systemMessage: warning });
}

/** The model gets the reason in place of the tool's result, as an error. */
export function declineOutput(reason: string): string {
  return JSON.stringify({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: reason,
    },
  });
}
