// Which client is asking, which decides whose exclusions apply.
import type { Env } from "@lorepin/core-store";

const OTHER = "other";

/** The variables that each client sets for its agent's commands, and not in a person's terminal. */
const VARIABLES: Record<string, string[]> = {
  "claude-code": ["CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_SESSION_ID"],
  codex: ["CODEX_THREAD_ID", "CODEX_SANDBOX"],
  cursor: ["CURSOR_AGENT"],
  gemini: ["GEMINI_CLI"],
  vscode: ["COPILOT_AGENT"],
  [OTHER]: ["COPILOT_CLI", "OPENCODE", "PI_CODING_AGENT", "QWEN_CODE", "CLINE_ACTIVE"],
};

/**
 * The clients whose agent runs this command: none for a person, and several if one agent started another. Claude Code's
 * editor extensions also set CLAUDECODE in the user's own terminals, but its agent's output never goes to a terminal.
 */
export function clientsInEnv(env: Env, { isTerminal }: { isTerminal: boolean }): string[] {
  const clients = Object.keys(VARIABLES).filter((id) => VARIABLES[id]?.some((name) => env[name]));
  if (env.CLAUDECODE && !isTerminal) clients.push("claude-code");
  if (env.AI_AGENT) clients.push(env.AI_AGENT.startsWith("claude-code") ? "claude-code" : OTHER);
  return [...new Set(clients)];
}

const MCP_NAMES = new Map([
  ["claude-code", "claude-code"],
  ["cursor-vscode", "cursor"],
  ["gemini-cli-mcp-client", "gemini"],
]);

/** The client that gave this name to an MCP server. A server's environment may be inherited from another client. */
export const clientOfMcpName = (name = ""): string => MCP_NAMES.get(name) ?? OTHER;
