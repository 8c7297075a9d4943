import {
  type Context,
  defineOperation,
  type Operation,
  perform,
  type Result,
  type Tool,
} from "@lorepin/core-store";
import type * as z from "zod";

export type Call = [operation: Operation, input: object];

/**
 * One tool in place of several commands, since every tool costs every conversation its tokens. The commands still
 * check the input and do the work; `route` only says which of them to run.
 */
export function composeTool<Input extends z.ZodObject>(
  definition: Tool & { effect: Operation["effect"]; input: Input; route(input: z.output<Input>): Call[] },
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
      const calls = route(given);
      const results: Result[] = [];
      for (const [operation, values] of calls) results.push(await perform(operation, values, context));
      return results;
    },
    render: (results) => results.map(({ text }) => text).join("\n"),
    failed: (results) => results.some(({ failed }) => failed),
  });
}

export const actionsOf = <Actions extends object>(actions: Actions): (keyof Actions & string)[] =>
  Object.keys(actions) as (keyof Actions & string)[];
