import { loadToolset, PROMPTS, SERVER_INSTRUCTIONS, STANDARD_FEATURES } from "@lorepin/sdk";
import type { Folder } from "@lorepin/testkit";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { expect } from "vitest";
import { createServer, type McpServerOptions } from "../src/server.ts";

/** Lorepin's own tools and prompts, with more toolsets if they are named. */
async function optionsFor({ path, env }: Folder, ...toolsets: string[]): Promise<McpServerOptions> {
  const tools = await Promise.all(["default", ...toolsets].map((it) => loadToolset(STANDARD_FEATURES, it)));
  return {
    cwd: path,
    host: (cwd) => ({ cwd, env, features: STANDARD_FEATURES }),
    version: "1.0.0",
    instructions: SERVER_INSTRUCTIONS,
    operations: tools.flat(),
    prompts: PROMPTS,
  };
}

/** A client of a server in the test's own process. */
export async function connect(folder: Folder, ...toolsets: string[]) {
  const [client, transport] = InMemoryTransport.createLinkedPair();
  const server = createServer(await optionsFor(folder, ...toolsets));
  await server.connect(transport);
  const waiting = [];
  client.onmessage = ({ id, result, error }) =>
    error ? waiting[id].reject(new Error(error.message)) : waiting[id]?.resolve(result);
  const request = async (method: string, params = {}) => {
    const id = waiting.push(Promise.withResolvers()) - 1;
    await client.send({ jsonrpc: "2.0", id, method, params });
    return waiting[id].promise;
  };
  const clientInfo = { name: "test", version: "1" };
  const { instructions } = await request("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo,
  });
  await client.send({ jsonrpc: "2.0", method: "notifications/initialized" });
  const call = (name: string, input = {}) => request("tools/call", { name, arguments: input });
  return { instructions, request, call, [Symbol.asyncDispose]: () => server.close() };
}

export const answer = (text: string, isError = false) => ({
  content: [{ type: "text", text: expect.stringContaining(text) }],
  isError,
});
