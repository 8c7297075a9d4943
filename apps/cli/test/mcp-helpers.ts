import { CLI, type Folder } from "@lorepin/testkit";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect } from "vitest";

export async function connectClient(client: Client, { path: cwd, env }: Folder, ...args: string[]) {
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...args], cwd, env }),
  );
  const call = (name: string, input = {}) => client.callTool({ name, arguments: input });
  return { client, call, [Symbol.asyncDispose]: () => client.close() };
}

export const connect = (folder: Folder, ...args: string[]) =>
  connectClient(new Client({ name: "test", version: "1" }), folder, ...args);

export const answer = (text: string, isError = false) => ({
  content: [{ type: "text", text: expect.stringContaining(text) }],
  isError,
});
