import type { Host, Operation } from "@lorepin/core-store";
import type { McpServer } from "@modelcontextprotocol/server";
import { answer } from "./answer.ts";

export function addTool(server: McpServer, operation: Operation, host: () => Host): void {
  const { tool, effect, input } = operation;
  if (!tool) return;
  const withheld: object = Object.fromEntries((tool.withhold ?? []).map((field) => [field, true as const]));
  const { isDestructive = false, isOpenWorld = false } = tool;
  const config = {
    description: tool.description,
    inputSchema: tool.withhold ? input.omit(withheld) : input,
    annotations: {
      readOnlyHint: effect === "read",
      destructiveHint: isDestructive,
      openWorldHint: isOpenWorld,
    },
    // Claude Code shows the model only the names of other tools, until it searches for them.
    ...(tool.alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } }),
  };
  server.registerTool(tool.name, config, async (args: unknown) => {
    const { text, failed } = await answer(operation, args, host);
    // Plain text only: given `structuredContent`, a client hides the text from the model.
    return { content: [{ type: "text" as const, text }], isError: failed };
  });
}
