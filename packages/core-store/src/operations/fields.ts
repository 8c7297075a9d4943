// Input fields that several operations and tools share.
import * as z from "zod";
import type { Context } from "../contracts.ts";
import { oneLine } from "../text.ts";

/** A branch's name, without the characters that git forbids. A lone dot is free to mean the current branch. */
export const branchField = (): z.ZodString =>
  z
    .string()
    .min(1)
    .max(255)
    .refine((name) => !/[\s~^:?*[\\\0]/.test(name), "no branch can have that name");

/** One tag. A leading # is dropped. */
export const tagField = (): z.ZodType<string, string> =>
  z
    .string()
    .trim()
    .transform((it) => it.replace(/^#/, ""))
    .pipe(z.string().min(1).max(40));

/** A list of tags. Each item may hold several, with commas between them. */
export const tagsField = (): z.ZodType<string[], string[]> =>
  z
    .array(z.string())
    .transform((all) => all.flatMap((it) => it.split(",")).filter((it) => it.trim()))
    .pipe(z.array(tagField()).max(20));

/** Resolves "." to the current branch. A missing branch only gets a warning, since it may be a planned one. */
export async function namedBranch(context: Context, name: string): Promise<string | null> {
  const { branch, git } = context.project();
  const current = await branch();
  if (name === "." || name === current) return current;
  const found = await git(["for-each-ref", "--count=1", `refs/heads/${name}`, `refs/remotes/*/${name}`]);
  if (found === "") context.warn(`There is no branch ${oneLine(name)}, or not yet.`);
  return name;
}

/** The `limit` and `skip` fields of a list. */
export const paging = (things: string, limit: number): Record<"limit" | "skip", z.ZodDefault<z.ZodInt>> => ({
  limit: z.int().min(1).max(100_000).default(limit).describe(`How many ${things}`),
  skip: z.int().min(0).max(100_000_000).default(0).describe(`How many newer ${things} to skip`),
});

/** The line that says how to get the next page, if this page is full. */
export function pageFooter(things: string, count: number, page: { limit: number; skip: number }): string[] {
  return count === page.limit ? [`For older ${things}, skip ${page.skip + page.limit}.`] : [];
}

/** What an empty list says. `add` is the command that makes one. */
export const emptyListText = (things: string, filter: unknown, add: string): string =>
  filter ? `No ${things} match.` : `No ${things}. Add one with \`lorepin ${add}\`.`;

/** Optional fields for a tool's input. They have no limits, since the operations behind the tool check the input. */
export const toolField = {
  text: (description?: string): z.ZodOptional<z.ZodString> =>
    description ? z.string().optional().describe(description) : z.string().optional(),
  texts: z.array(z.string()).optional(),
};

/** Drops empty texts and lists, since models fill in fields that they have no value for. */
export const withoutEmpty = <Values extends object>(values: Values): Partial<Values> =>
  Object.fromEntries(
    Object.entries(values).filter(([, it]) => it !== undefined && it.length !== 0),
  ) as Partial<Values>;
