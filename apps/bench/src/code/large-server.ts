import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { CLI, type Folder } from "@lorepin/testkit";

export interface RunningServer extends AsyncDisposable {
  /** Returns the answer's text. It throws if the call fails. */
  call(tool: string, input: object): Promise<string>;
  /** The most memory that it has held. */
  megabytes(): number;
}

/** Starts the MCP server on standard input and output, as Claude Code does. */
export async function startServer({ path: cwd, env }: Folder): Promise<RunningServer> {
  const server = spawn(process.execPath, [CLI, "mcp"], { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(server, "close");
  const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message: object): boolean =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const request = async (method: string, params: object): Promise<string> => {
    send({ id: ++id, method, params });
    return (await answers.next()).value ?? "{}";
  };
  const clientInfo = { name: "claude-code", version: "1" };
  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  return {
    async call(name, input) {
      const line = await request("tools/call", { name, arguments: input });
      const { result } = JSON.parse(line);
      if (!result || result.isError) throw new Error(`${name} ${JSON.stringify(input)} failed: ${line}`);
      return result.content[0].text;
    },
    megabytes: () =>
      (Number(readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1]) * 1024) / 1e6,
    async [Symbol.asyncDispose]() {
      server.stdin.end();
      await closed;
    },
  };
}
