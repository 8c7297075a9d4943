// Inputs that several operations share.
import * as z from "zod";
import type { Context } from "../contracts.ts";
import { oneLine } from "../text.ts";

/** Git forbids these characters, and a lone dot, in a branch's name. */
export const branchField = (): z.ZodString =>
  z
    .string()
    .min(1)
    .max(255)
    .refine((name) => !/[\s~^:?*[\\\0]/.test(name), "no branch can have that name");

export const tagField = (): z.ZodType<string, string> =>
  z
    .string()
    .trim()
    .transform((it) => it.replace(/^#/, ""))
    .pipe(z.string().min(1).max(40));

/** Each item may hold several, with commas between them. */
export const tagsField = (): z.ZodType<string[], string[]> =>
  z
    .array(z.string())
    .transform((all) => all.flatMap((it) => it.split(",")).filter((it) => it.trim()))
    .pipe(z.array(tagField()).max(20));

/** "." is the branch that is checked out. One that does not exist may be planned, or a slip. */
export async function namedBranch(context: Context, name: string): Promise<string | null> {
  const { branch, git } = context.project();
  const current = await branch();
  if (name === "." || name === current) return current;
  const found = await git(["for-each-ref", "--count=1", `refs/heads/${name}`, `refs/remotes/*/${name}`]);
  if (found === "") context.warn(`There is no branch ${oneLine(name)}, or not yet.`);
  return name;
}

export const paging = (things: string, limit: number): Record<"limit" | "skip", z.ZodDefault<z.ZodInt>> => ({
  limit: z.int().min(1).max(100_000).default(limit).describe(`How many ${things}`),
  skip: z.int().min(0).max(100_000_000).default(0).describe(`How many newer ${things} to pass over`),
});

export function pageFooter(things: string, count: number, page: { limit: number; skip: number }): string[] {
  return count === page.limit ? [`For older ${things}, skip ${page.skip + page.limit}.`] : [];
}

/** What an empty list says. `add` is the command that makes one. */
export const emptyListText = (things: string, filter: unknown, add: string): string =>
  filter ? `No ${things} match.` : `No ${things}. Add one with \`lorepin ${add}\`.`;
