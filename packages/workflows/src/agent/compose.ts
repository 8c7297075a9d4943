import {
  type Context,
  defineOperation,
  explainAndTrace,
  isLorepinError,
  LorepinError,
  type Operation,
  perform,
  type Result,
  type Tool,
} from "@lorepin/core-store";
import type * as z from "zod";
import { asAgent } from "../exclusions.ts";
import type { Load } from "../load.ts";

export type Call = [operation: Load, input: object];

/** A failure is a result too, so that the agent also hears of the calls before it, which stand. */
async function attempt(context: Context, [load, values]: Call): Promise<Result> {
  try {
    const operation = await load();
    // Passing over `dryRun` on a push, or `text` on a claim, would do something else than was meant.
    const stray = Object.entries(values).find(([field, value]) => value && !(field in operation.input.shape));
    if (stray)
      throw new LorepinError("USAGE", `${operation.name} takes no ${stray[0]}.`, {
        hint: "Call it again without.",
      });
    return await perform(operation, values, context);
  } catch (error) {
    // The command line's help is of no use to an agent.
    return {
      data: null,
      text: isLorepinError(error, "USAGE") ? error.message : explainAndTrace(error, context.env),
      failed: true,
    };
  }
}

/**
 * One tool in place of several commands, since every tool costs every conversation its tokens. The commands still
 * check the input and do the work; `route` only says which of them to run.
 */
export function composeTool<Input extends z.ZodObject>(
  definition: Tool & {
    effect: Operation["effect"];
    input: Input;
    route(input: z.output<Input>): Call[];
  },
): Operation {
  const { effect, input, route, ...tool } = definition;
  return defineOperation({
    name: tool.name,
    summary: tool.description,
    effect,
    worksPaused: true,
    input,
    tool,
    async run(context, given) {
      const agent = asAgent(context);
      const results: Result[] = [];
      for (const call of route(given)) {
        const result = await attempt(agent, call);
        results.push(result);
        if (result.failed) break;
      }
      return results;
    },
    render: (results) => results.map(({ text }) => text).join("\n"),
    failed: (results) => results.some(({ failed }) => failed),
  });
}
