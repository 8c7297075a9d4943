import type { Host, Operation, Prompt } from "@lorepin/core-store";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { addPrompt } from "./prompts.ts";
import { addTool } from "./tools.ts";

export interface ServerOptions {
  /** Asked at each call, since the client may have moved. */
  host(): Host;
  version: string;
  instructions: string;
  /** Those with a `tool` are served. */
  operations: Operation[];
  prompts?: Prompt[];
}

/** The project is opened for each call, so a server outlives `init`, a restored store or an upgrade. */
export function createServer({
  version,
  instructions,
  operations,
  prompts = [],
  host,
}: ServerOptions): McpServer {
  const server = new McpServer({ name: "lorepin", version }, { instructions });
  for (const operation of operations) addTool(server, operation, host);
  for (const prompt of prompts) addPrompt(server, prompt, host);
  return server;
}

/** Serves until the client closes standard input. */
export function serveOverStdio(options: ServerOptions): void {
  serveStdio(() => createServer(options));
}
