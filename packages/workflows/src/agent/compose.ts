import {
  type Context,
  defineOperation,
  type Operation,
  perform,
  type Result,
  type Tool,
} from "@lorepin/core-store";
import type * as z from "zod";
import type { Load } from "../load.ts";

export type Call = [operation: Load, input: object];

/**
 * One tool in place of several commands, since every tool costs every conversation its tokens. The commands still
 * check the input and do the work; `route` only says which of them to run.
 */
export function composeTool<Input extends z.ZodObject>(
  definition: Tool & {
    effect: Operation["effect"];
    input: Input;
    route(input: z.output<Input>): Call[] | Promise<Call[]>;
  },
): Operation {
  const { effect, input, route, ...tool } = definition;
  return defineOperation({
    name: tool.name,
    summary: tool.description,
    effect,
    worksPaused: () => true,
    input,
    tool,
    async run(context: Context, given) {
      const results: Result[] = [];
      for (const [load, values] of await route(given))
        results.push(await perform(await load(), values, context));
      return results;
    },
    render: (results) => results.map(({ text }) => text).join("\n"),
    failed: (results) => results.some(({ failed }) => failed),
  });
}
