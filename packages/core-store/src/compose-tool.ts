import type * as z from "zod";
import type { Context, Load, Operation, Tool } from "./contracts.ts";
import { explainAndTrace, isLorepinError, LorepinError, toLorepinError } from "./errors.ts";
import { defineOperation, type NestedOutcome, runInContext } from "./operation.ts";

/** An operation that a tool runs, with its input. `call` makes one. */
export interface ToolCall {
  operation: Operation | Load<Operation>;
  input: object;
}

type InputOf<Source> =
  Source extends Load<infer Loaded>
    ? InputOf<Loaded>
    : Source extends { input: infer Input }
      ? z.input<Input>
      : never;
type FieldOf<Input> = Input extends unknown ? keyof Input : never;
/** Widens enums to `string`. The operation checks the value, so a tool may pass on any word. */
type Loose<Value> = Value extends string ? string : Value extends (infer Item)[] ? Loose<Item>[] : Value;
type ValueOf<Input, Field> = Input extends unknown
  ? Field extends keyof Input
    ? Loose<Input[Field]>
    : never
  : never;

/** Pairs an operation with its input. A field that the operation lacks, or one of another type, does not compile. */
export const call = <Source extends ToolCall["operation"], Given extends object>(
  operation: Source,
  input: Given & {
    [Field in FieldOf<Given>]?: Field extends FieldOf<InputOf<Source>>
      ? ValueOf<InputOf<Source>, Field>
      : never;
  },
): ToolCall => ({ operation, input });

/** Returns an error as a result, so that the agent still hears of the earlier calls, which have taken effect. */
async function attempt(
  context: Context,
  { operation: source, input: values }: ToolCall,
): Promise<NestedOutcome> {
  try {
    const operation = typeof source === "function" ? await source(context.features) : source;
    // Ignoring `dryRun` on a push, or `text` on a claim, would do something that the caller did not mean.
    const unknown = Object.entries(values).find(
      ([field, value]) => value && !(field in operation.input.shape),
    );
    if (unknown)
      throw new LorepinError("USAGE", `${operation.name} takes no ${unknown[0]}.`, {
        hint: "Call it again without that field.",
      });
    return await runInContext(operation, values, context);
  } catch (error) {
    // The command line's help is of no use to an agent.
    return {
      data: null,
      text: isLorepinError(error, "USAGE") ? error.message : explainAndTrace(error, context.env),
      failed: true,
      errorCode: toLorepinError(error).code,
    };
  }
}

/**
 * Makes one MCP tool out of several operations, since each tool costs tokens in every conversation. The operations still
 * check the input and do the work; `route` only says which of them to run.
 */
export function composeTool<Input extends z.ZodObject>(
  definition: Tool & {
    effect: Operation["effect"];
    input: Input;
    route(input: z.output<Input>): ToolCall[];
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
      const agent = { ...context, isToolCall: true };
      const results: NestedOutcome[] = [];
      for (const call of route(given)) {
        const result = await attempt(agent, call);
        results.push(result);
        if (result.failed) break;
      }
      return results;
    },
    render: (results) => results.map(({ text }) => text).join("\n"),
    failed: (results) => results.at(-1)?.errorCode ?? results.some(({ failed }) => failed),
  });
}
