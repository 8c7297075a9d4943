// Tools' schemas carry no limits and few words, since the operations behind them check the input.
import * as z from "zod";

/** Optional fields of a tool's input. */
export const toolField = {
  text: (description?: string): z.ZodOptional<z.ZodString> =>
    description ? z.string().optional().describe(description) : z.string().optional(),
  texts: z.array(z.string()).optional(),
};

/** Models fill in fields that they have nothing for. */
export const withoutEmpty = <Values extends object>(values: Values): Partial<Values> =>
  Object.fromEntries(
    Object.entries(values).filter(([, it]) => it !== undefined && it.length !== 0),
  ) as Partial<Values>;
