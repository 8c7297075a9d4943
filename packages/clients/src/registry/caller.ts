// Which client, and which of its conversations, started this process.
import { type Env, locate } from "@lorepin/core-store";
import type { ClientDetection } from "../client.ts";
import { parsePid } from "../pid.ts";
import { clientOf } from "./clients.ts";
import { hookProjectFolder } from "./hooks.ts";
import { CLIENTS } from "./list.ts";

/** Stands for any agent that has no record here. */
const OTHER = "other";

const valueIn = (env: Env, variable: string | undefined): string | undefined => variable && env[variable];

const idsWhere = (test: (detection: ClientDetection) => unknown): string[] =>
  CLIENTS.filter(({ detection }) => test(detection)).map(({ id }) => id);

/** The clients whose agent runs this command: none for a person, and several if one agent started another. */
export function clientsInEnv(env: Env, { isTerminal }: { isTerminal: boolean }): string[] {
  const clients = idsWhere((it) => it.agentVariables.some((name) => env[name]));
  if (!isTerminal) clients.push(...idsWhere((it) => valueIn(env, it.terminalVariable)));
  const [named = OTHER] = idsWhere((it) => it.aiAgentPrefix && env.AI_AGENT?.startsWith(it.aiAgentPrefix));
  return [...new Set(env.AI_AGENT ? [...clients, named] : clients)];
}

/** The client that gave this name to an MCP server. A server's environment may be inherited from another client. */
export const clientOfMcpName = (name = ""): string => idsWhere((it) => it.mcpName === name)[0] ?? OTHER;

/** The process id of the client that runs a hook or a shell command, if that client passes it on. */
export const clientPid = (client: string, env: Env): number | undefined =>
  parsePid(valueIn(env, clientOf(client)?.detection.pidVariable));

/** The conversation that started this process, if any. An MCP server gets no process id, so its parent's is used. */
export function callerOf(env: Env): { sessionId?: string; pid?: number } {
  const [sessionId] = CLIENTS.flatMap(({ detection }) => valueIn(env, detection.sessionVariable) ?? []);
  const [pid] = CLIENTS.flatMap(({ id }) => clientPid(id, env) ?? []);
  const isChild = idsWhere((it) => it.pidVariable && valueIn(env, it.sessionVariable)).length > 0;
  return { sessionId, pid: pid ?? (isChild ? process.ppid : undefined) };
}

/** The folder that a server started in `cwd` should use now. A client may enter a worktree unannounced. */
export function callersFolder(cwd: string, env: Env): string {
  for (const { id, detection } of CLIENTS) {
    const current = detection.currentFolder?.(env, process.ppid);
    if (!current) continue;
    const [own, launched, now] = [cwd, hookProjectFolder(id, env) ?? cwd, current].map(locate);
    // A server that was pointed at another checkout stays there.
    if (own && own.root === launched?.root && now?.commonDir === own.commonDir && now.root !== own.root)
      return now.root;
  }
  return cwd;
}

/** The environment for a shared server, whose callers are not the conversation that happened to start it. */
export function withoutCaller(env: Env): Env {
  const names = CLIENTS.flatMap(({ detection }) => [detection.sessionVariable, detection.pidVariable]);
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
}

/** Adds to the environment the conversation that an MCP call names in its `_meta`. */
export function withCallerOf(meta: Record<string, unknown>, env: Env): Env {
  for (const { sessionMetaKey, sessionVariable } of CLIENTS.map(({ detection }) => detection)) {
    const id = sessionMetaKey && meta[sessionMetaKey];
    if (sessionVariable && typeof id === "string") return { ...env, [sessionVariable]: id };
  }
  return env;
}
