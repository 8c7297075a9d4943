import type { Operation } from "@lorepin/core-store";
import { rateLimit } from "@lorepin/core-store/internal";
import type { LorepinOptions, SlashCommand } from "@lorepin/sdk";
import { CLIENT_INFO_META_KEY, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { WithCallOptions } from "./answer.ts";
import { chooseFolder, isInProject } from "./folder.ts";
import type { AnswerHook } from "./hook-calls.ts";
import { addPrompt } from "./prompts.ts";
import { ClientRoots } from "./roots.ts";
import { CheckedStdioTransport } from "./stdio.ts";
import { addTool } from "./tools.ts";

/** What an MCP server offers, and where its calls run. */
export interface McpServerOptions {
  /** Where the server was started, or pointed to. */
  cwd: string;
  /** Whether the folders that the client has open take precedence over `cwd`. */
  followsRoots?: boolean;
  /** Returns the options for `openLorepin` at each call, since the client may move. `meta` is the call's `_meta`. */
  host(folder: string, meta: Record<string, unknown>, clientName: string | undefined): LorepinOptions;
  version: string;
  instructions: string;
  /** Only the operations that have a `tool` are served. */
  operations: Operation[];
  prompts?: SlashCommand[];
  /** Over stdio, answers the calls by which Claude Code runs a hook. It gets their arguments, and must not reject. */
  answerHook?: AnswerHook;
}

/** Creates a server for any transport. Each call opens the project anew, so it outlives `init` or an upgrade. */
export function createServer(options: McpServerOptions): McpServer {
  const { version, instructions, operations, prompts = [], cwd, followsRoots, host } = options;
  const server = new McpServer({ name: "lorepin", version }, { instructions });
  const roots = followsRoots ? new ClientRoots(server) : undefined;
  const count = rateLimit();
  const withCallOptions: WithCallOptions = async (context, work) => {
    count();
    const found = (await roots?.list(context, () => !isInProject(cwd))) ?? [];
    const { envelope = {}, _meta = {} } = context.mcpReq;
    const client = Reflect.get(envelope, CLIENT_INFO_META_KEY) ?? server.server.getClientVersion();
    if (!Array.isArray(found)) return found;
    return work(() => host(chooseFolder(cwd, found), _meta, client?.name), client?.name);
  };
  for (const operation of operations) addTool(server, operation, withCallOptions);
  for (const prompt of prompts) addPrompt(server, prompt, withCallOptions);
  return server;
}

/** Serves until the client closes standard input. */
export function serveOverStdio(options: McpServerOptions): void {
  // Standard error is the client's log.
  serveStdio(() => createServer(options), {
    transport: new CheckedStdioTransport(options.answerHook),
    onerror: ({ message }) => console.error(`Lorepin: ${message.slice(0, 500)}`),
  });
}
