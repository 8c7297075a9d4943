import type { Operation } from "@lorepin/core-store";
import type { McpServer, StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { answer, type WithCallOptions } from "./answer.ts";

/** `$schema` only repeats the protocol's default, and a limit is explained in the error of a call that exceeds it. */
const isNoise = (key: string, value: unknown): boolean =>
  key === "$schema" || (typeof value === "number" && /^(?:min|max)(?:imum|Length|Items)$/.test(key));

/** Keeps the validation, but shortens the JSON Schema and the list of errors, which cost the model tokens. */
function compactSchema({ "~standard": standard }: Operation["input"]): StandardSchemaWithJSON {
  const input: typeof standard.jsonSchema.input = (options) =>
    JSON.parse(
      JSON.stringify(standard.jsonSchema.input(options), (key, value) =>
        isNoise(key, value) ? undefined : value,
      ),
    );
  const validate: typeof standard.validate = async (value) => {
    const result = await standard.validate(value);
    return result.issues ? { issues: result.issues.slice(0, 10) } : result;
  };
  return { "~standard": { ...standard, validate, jsonSchema: { ...standard.jsonSchema, input } } };
}

export function addTool(server: McpServer, operation: Operation, withCallOptions: WithCallOptions): void {
  const { tool, effect, input } = operation;
  if (!tool) return;
  const withheld: object = Object.fromEntries((tool.withhold ?? []).map((field) => [field, true as const]));
  const { isDestructive = false, isOpenWorld = false } = tool;
  const config = {
    description: tool.description,
    inputSchema: compactSchema(tool.withhold ? input.omit(withheld) : input),
    annotations: {
      readOnlyHint: effect === "read",
      ...(effect === "write" && { destructiveHint: isDestructive }),
      openWorldHint: isOpenWorld,
    },
    // Claude Code shows the model only the names of other tools, until it searches for them.
    ...(tool.alwaysLoad && { _meta: { "anthropic/alwaysLoad": true } }),
  };
  server.registerTool(tool.name, config, (args: unknown, context) =>
    withCallOptions(context, async (host) => {
      const { text, failed } = await answer(operation, args, host);
      // Plain text only: given `structuredContent`, a client hides the text from the model.
      return { content: [{ type: "text" as const, text }], isError: failed };
    }),
  );
}
