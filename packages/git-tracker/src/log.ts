import type { Git } from "@lorepin/core-store";
import { clip } from "@lorepin/core-store/internal";

/** More than a person does between two runs of the tracker. It bounds the first run. */
export const MAX_ENTRIES = 10_000;
const MAX_FIELD = 10_000;

/**
 * Runs `git log`, and returns a record for each commit. Revisions go through standard input, so there can be any
 * number, and one that does not exist is skipped. NUL separates the fields, since a subject can hold anything else.
 */
export async function gitLog<Field extends string>(
  git: Git,
  query: {
    fields: Record<Field, string>;
    revisions: string[];
    options?: string[];
    paths?: string[];
    limit: number;
  },
): Promise<Record<Field, string>[]> {
  if (query.revisions.every((revision) => revision.startsWith("^"))) return [];
  const names = Object.keys(query.fields);
  const format = `--format=${Object.values(query.fields).join("%x00")}`;
  const options = ["-z", format, `--max-count=${query.limit}`, "--ignore-missing", ...(query.options ?? [])];
  const paths = (query.paths ?? []).map((path) => `:(literal)${path}`);
  const output = await git(["log", ...options, "--stdin", "--", ...paths], {
    input: `${query.revisions.join("\n")}\n`,
  });
  // Each value ends in a NUL, so nothing follows the last.
  const values = output
    .split("\0")
    .slice(0, -1)
    .map((value) => clip(value, MAX_FIELD));
  return Array.from({ length: Math.floor(values.length / names.length) }, (_, row) =>
    Object.fromEntries(names.map((name, column) => [name, values[row * names.length + column]])),
  ) as Record<Field, string>[];
}
