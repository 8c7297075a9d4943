import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, ifReachable, locate } from "@lorepin/core-store";
import { configFolder } from "./records/claude-code.ts";

/** The process of the Claude Code that runs a hook or a shell command. */
export const clientPid = (env: Env): number | undefined =>
  /^[1-9]\d{0,8}$/.test(env.CLAUDE_PID ?? "") ? Number(env.CLAUDE_PID) : undefined;

/** The conversation that started this process, if one did. An MCP server is told no process id, but is the child. */
export function callerOf(env: Env): { sessionId?: string; pid?: number } {
  const sessionId = env.CLAUDE_CODE_SESSION_ID ?? env.CODEX_THREAD_ID;
  return { sessionId, pid: clientPid(env) ?? (env.CLAUDE_CODE_SESSION_ID ? process.ppid : undefined) };
}

/** Where Claude Code is now. It notes that in a file named after its process. */
function notedFolder(env: Env, pid: number | undefined): string | undefined {
  const note =
    env.CLAUDE_CODE_SESSION_ID &&
    ifReachable(() => readFileSync(join(configFolder(env), "sessions", `${pid}.json`), "utf8"));
  const noted = note?.match(/"cwd": ?("(?:[^"\\]|\\.)*")/)?.[1];
  return noted && JSON.parse(noted);
}

/** The folders whose settings the calling Claude Code has loaded. Its shell commands get no CLAUDE_PROJECT_DIR. */
export const claudeFolders = (env: Env): string[] =>
  [env.CLAUDE_PROJECT_DIR, notedFolder(env, callerOf(env).pid)].flatMap((folder) => folder || []);

/**
 * The folder that a server started in `cwd` should act on now. Claude Code enters a worktree without starting its
 * servers anew or telling them.
 */
export function callersFolder(cwd: string, env: Env): string {
  const noted = notedFolder(env, process.ppid);
  if (!noted) return cwd;
  const [own, launched, now] = [cwd, env.CLAUDE_PROJECT_DIR ?? cwd, noted].map(locate);
  // A server that was pointed at another checkout stays there.
  const hasMoved =
    own && now && own.root === launched?.root && now.commonDir === own.commonDir && now.root !== own.root;
  return hasMoved ? now.root : cwd;
}

/** For a server that others call: the conversation that happened to start it is not who asks. */
export const withoutCaller = ({ CLAUDE_CODE_SESSION_ID, CLAUDE_PID, CODEX_THREAD_ID, ...rest }: Env): Env =>
  rest;

/** Codex gives a server none of its environment, and names the conversation in each call. */
export const withCallerOf = ({ threadId }: Record<string, unknown>, env: Env): Env =>
  typeof threadId === "string" ? { ...env, CODEX_THREAD_ID: threadId } : env;
