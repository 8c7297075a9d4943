import type { Operation } from "@lorepin/core-store";
import { rateLimit } from "@lorepin/core-store/internal";
import type { LorepinOptions, Prompt } from "@lorepin/sdk";
import { CLIENT_INFO_META_KEY, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { InPlace } from "./answer.ts";
import { chooseFolder, isInProject } from "./folder.ts";
import { addPrompt } from "./prompts.ts";
import { Roots } from "./roots.ts";
import { CheckedStdioTransport } from "./stdio.ts";
import { addTool } from "./tools.ts";

export interface ServerOptions {
  /** Where the server was started, or pointed to. */
  cwd: string;
  /** Whether the client's roots count for more than that. */
  followsRoots?: boolean;
  /** Asked at each call, since the client may have moved. `meta` is what it says about the call. */
  host(folder: string, meta: Record<string, unknown>, clientName: string | undefined): LorepinOptions;
  version: string;
  instructions: string;
  /** Those with a `tool` are served. */
  operations: Operation[];
  prompts?: Prompt[];
}

/** The project is opened for each call, so a server outlives `init`, a restored store or an upgrade. */
export function createServer(options: ServerOptions): McpServer {
  const { version, instructions, operations, prompts = [], cwd, followsRoots, host } = options;
  const server = new McpServer({ name: "lorepin", version }, { instructions });
  const roots = followsRoots ? new Roots(server) : undefined;
  const count = rateLimit();
  const inPlace: InPlace = async (context, work) => {
    count();
    const found = (await roots?.of(context, () => !isInProject(cwd))) ?? [];
    const { envelope = {}, _meta = {} } = context.mcpReq;
    const client = Reflect.get(envelope, CLIENT_INFO_META_KEY) ?? server.server.getClientVersion();
    return Array.isArray(found) ? work(() => host(chooseFolder(cwd, found), _meta, client?.name)) : found;
  };
  for (const operation of operations) addTool(server, operation, inPlace);
  for (const prompt of prompts) addPrompt(server, prompt, inPlace);
  return server;
}

/** Serves until the client closes standard input. */
export function serveOverStdio(options: ServerOptions): void {
  // Standard error is the client's log.
  serveStdio(() => createServer(options), {
    transport: new CheckedStdioTransport(),
    onerror: ({ message }) => console.error(`Lorepin: ${message.slice(0, 500)}`),
  });
}
