// The built MCP server, called as Claude Code calls it for a hook.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Json } from "./claude-transcript.ts";
import { CLI, type Folder } from "./sandbox.ts";

const PLUGIN_HOOKS = join(import.meta.dirname, "../../../plugins/claude-code/hooks/hooks.json");

export interface HookServer extends AsyncDisposable {
  request(method: string, params?: object): Promise<Json>;
  /** Takes a command hook's input, and returns what that hook would print. */
  hook(input: string): Promise<string>;
}

/** The client gives every field as a string: other values as JSON, and a missing one as "". */
function fillIn(template: Record<string, string>, payload: unknown): Record<string, string> {
  const field = (placeholder: string): string => {
    const value = placeholder
      .slice(2, -1)
      .split(".")
      .reduce((it, name) => Object(it)[name], payload);
    return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  };
  return Object.fromEntries(
    Object.entries(template).map(([name, placeholder]) => [name, field(placeholder)]),
  );
}

export async function startHookServer({ path: cwd, env }: Folder): Promise<HookServer> {
  const { hooks } = JSON.parse(readFileSync(PLUGIN_HOOKS, "utf8"));
  const server = spawn(process.execPath, [CLI, "mcp"], {
    cwd,
    env: { ...env, CLAUDE_PROJECT_DIR: cwd },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  const waiting: PromiseWithResolvers<Json>[] = [];
  createInterface(server.stdout).on("line", (line) => {
    const { id, result, error } = JSON.parse(line);
    if (error) waiting[id]?.reject(new Error(error.message));
    else waiting[id]?.resolve(result);
  });
  const send = (message: object): void =>
    void server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const request = (method: string, params = {}): Promise<Json> => {
    const answer = Promise.withResolvers<Json>();
    send({ id: waiting.push(answer) - 1, method, params });
    return answer.promise;
  };
  const clientInfo = { name: "claude-code", version: "1" };
  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  return {
    request,
    async hook(input) {
      const payload = JSON.parse(input);
      const { tool, input: template } = hooks[payload.hook_event_name][0].hooks[0];
      const { content } = await request("tools/call", { name: tool, arguments: fillIn(template, payload) });
      return (content as { text: string }[]).map(({ text }) => text).join("");
    },
    async [Symbol.asyncDispose]() {
      server.stdin.end();
      await closed;
    },
  };
}
