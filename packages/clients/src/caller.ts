import type { Env } from "@lorepin/core-store";

/** The process of the Claude Code that runs a hook or a shell command. */
export const clientPid = (env: Env): number | undefined =>
  /^[1-9]\d{0,8}$/.test(env.CLAUDE_PID ?? "") ? Number(env.CLAUDE_PID) : undefined;

/** The conversation that started this process, if one did. An MCP server is told no process id, but is the child. */
export function callerOf(env: Env): { sessionId?: string; pid?: number } {
  const sessionId = env.CLAUDE_CODE_SESSION_ID ?? env.CODEX_THREAD_ID;
  return { sessionId, pid: clientPid(env) ?? (env.CLAUDE_CODE_SESSION_ID ? process.ppid : undefined) };
}
