// What a client sends to a hook, and what it takes back. Loaded in every folder, so it imports nothing.

export type HookEvent = { sessionId: string; transcript: string; cwd: string } & (
  | { type: "start"; source: string }
  | { type: "turn-end" }
  | { type: "end"; reason: string }
);

/** A whole file is about to be read or replaced. `reader` is the conversation, or the subagent, that asks. */
export type FileEvent = {
  type: "file";
  action: "read" | "write";
  cwd: string;
  reader: string;
  file: string;
  /** Of a ranged Read: how many, from the first. */
  lines?: number;
};

/** A tool has read or changed a file, or run a command. `name` is the client's for the event. */
export type ToolEvent = { type: "tool"; name: string; cwd: string; session: string; agent: string } & (
  | { file: string; isEdit: boolean }
  | { command: string; output: string; exitCode: number | undefined }
);

const text = (value: unknown): string => (typeof value === "string" ? value : "");

function fileEvent(payload: Record<string, unknown>): FileEvent | undefined {
  const { file_path, offset, limit }: Record<string, unknown> = { ...(payload.tool_input as object) };
  // A Read from the first line with a limit may still cover the whole file.
  const isFromTop = payload.tool_name === "Read" && Number(offset ?? 0) <= 1;
  if (!isFromTop && payload.tool_name !== "Write") return undefined;
  const isRanged = typeof offset === "number" || typeof limit === "number";
  const lines = isRanged ? Number(limit ?? Number.POSITIVE_INFINITY) : undefined;
  const reader = `${payload.session_id} ${text(payload.agent_id)}`.trim();
  return {
    type: "file",
    action: isFromTop ? "read" : "write",
    lines,
    cwd: text(payload.cwd),
    reader,
    file: text(file_path),
  };
}

function toolEvent(payload: Record<string, unknown>): ToolEvent | undefined {
  const { file_path, notebook_path, file, command }: Record<string, unknown> = {
    ...(payload.tool_input as object),
  };
  const { stdout, stderr }: Record<string, unknown> = { ...(payload.tool_response as object) };
  const [name, tool, error] = [text(payload.hook_event_name), text(payload.tool_name), text(payload.error)];
  const common = {
    name,
    cwd: text(payload.cwd),
    session: text(payload.session_id),
    agent: text(payload.agent_id),
  };
  if (tool !== "Bash") {
    const path = text(file_path ?? notebook_path ?? file);
    const isEdit = tool === "Write" || tool.endsWith("Edit");
    return path && !error ? { type: "tool", ...common, file: path, isEdit } : undefined;
  }
  // An error without an exit code is a command that was refused or interrupted.
  if (error && !error.startsWith("Exit code ")) return undefined;
  const output = error ? error.slice(error.indexOf("\n") + 1) : `${text(stdout)}\n${text(stderr)}`;
  const exitCode = error ? Number.parseInt(error.slice(10), 10) : 0;
  return { type: "tool", ...common, command: text(command), output, exitCode };
}

/** Gives `undefined` for an event that Lorepin has nothing to do for, and throws on input that is no event. */
export function parseHookEvent(input: string): HookEvent | FileEvent | ToolEvent | undefined {
  let payload: Record<string, unknown>;
  try {
    payload = { ...JSON.parse(input.trim()) };
  } catch {
    // The parser's own message would quote the input, and so might log a secret.
    throw new Error("the hook's input was not JSON");
  }
  const common = {
    sessionId: text(payload.session_id),
    transcript: text(payload.transcript_path),
    cwd: text(payload.cwd),
  };
  if (!common.sessionId) throw new Error("the hook's input named no session");
  if (payload.hook_event_name === "PreToolUse") return fileEvent(payload);
  if (text(payload.hook_event_name).startsWith("PostToolUse")) return toolEvent(payload);
  if (payload.agent_id) return undefined;
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { ...common, type: "start", source: text(payload.source) || "startup" };
    case "Stop":
    case "PreCompact":
      return { ...common, type: "turn-end" };
    case "SessionEnd":
      return { ...common, type: "end", reason: text(payload.reason) || "other" };
    default:
      return undefined;
  }
}

/** `context` goes to the model and `warning` to the user. Only a start has output: on Stop it would cost a turn. */
export function startOutput({ context, warning }: { context?: string; warning?: string }): string {
  if (!context && !warning) return "";
  const hookSpecificOutput = context
    ? { hookEventName: "SessionStart", additionalContext: context }
    : undefined;
  return JSON.stringify({ hookSpecificOutput, systemMessage: warning });
}

export const cueOutput = ({ name }: ToolEvent, context: string): string =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: name, additionalContext: context } });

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
