import * as z from "zod";

export const text = (description?: string): z.ZodOptional<z.ZodString> =>
  description ? z.string().optional().describe(description) : z.string().optional();
export const texts = z.array(z.string()).optional();

/** Models fill in fields that they have nothing for. */
export const withoutEmpty = <Values extends object>(values: Values): Partial<Values> =>
  Object.fromEntries(
    Object.entries(values).filter(([, it]) => it !== undefined && it.length !== 0),
  ) as Partial<Values>;
