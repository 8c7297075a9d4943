import * as z from "zod";

export const text = (description?: string): z.ZodOptional<z.ZodString> =>
  description ? z.string().optional().describe(description) : z.string().optional();
export const texts = z.array(z.string()).optional();
