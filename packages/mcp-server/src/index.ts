import { clip, explain, type Host, type Operation, runOperation } from "@lorepin/core-store";
import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

/** Claude Code replaces an answer of 50,000 characters with a preview and a file. */
const MAX_ANSWER = 40_000;

export interface ServerOptions extends Host {
  version: string;
  instructions: string;
  /** Those with a `tool` are served. */
  operations: Operation[];
}

function bounded(text: string): string {
  if (text.length <= MAX_ANSWER) return text;
  return `${clip(text, MAX_ANSWER)}\nThe answer was cut here. Ask for less at a time to get the rest.`;
}

/** Plain text only: given `structuredContent`, a client hides the text from the model. */
async function call(operation: Operation, input: unknown, host: Host): Promise<CallToolResult> {
  try {
    const { text, failed } = await runOperation(operation, input, host);
    return { content: [{ type: "text", text: bounded(text) }], isError: failed };
  } catch (error) {
    return { content: [{ type: "text", text: explain(error) }], isError: true };
  }
}

/** The project is opened for each call, so a server outlives `init`, a restored store or an upgrade. */
export function createServer({ version, instructions, operations, ...host }: ServerOptions): McpServer {
  const server = new McpServer({ name: "lorepin", version }, { instructions });
  for (const operation of operations) {
    const { tool, effect, input } = operation;
    if (!tool) continue;
    const withheld: object = Object.fromEntries((tool.withhold ?? []).map((field) => [field, true as const]));
    const config = {
      description: tool.description,
      inputSchema: tool.withhold ? input.omit(withheld) : input,
      annotations: { readOnlyHint: effect === "read", destructiveHint: false, openWorldHint: false },
      // Claude Code shows the model only the names of other tools, until it searches for them.
      ...(tool.alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } }),
    };
    server.registerTool(tool.name, config, (args: unknown) => call(operation, args, host));
  }
  return server;
}

/** Serves until the client closes standard input. */
export function serveOverStdio(options: ServerOptions): void {
  serveStdio(() => createServer(options));
}
