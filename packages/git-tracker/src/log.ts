import type { Git } from "@lorepin/core-store";
import { clip } from "@lorepin/core-store/internal";

/** Enough to leave out nothing that a person did between two looks, and a bound on the first one. */
export const MAX_ENTRIES = 10_000;
const MAX_FIELD = 10_000;

/**
 * `git log` as records. Revisions go through standard input, so that there can be any number of them, and one
 * that no longer exists is passed over. NUL separates the fields, since a subject can hold anything else.
 */
export async function gitLog<Field extends string>(
  git: Git,
  query: { fields: Record<Field, string>; revisions: string[]; options?: string[]; limit: number },
): Promise<Record<Field, string>[]> {
  if (query.revisions.every((revision) => revision.startsWith("^"))) return [];
  const names = Object.keys(query.fields);
  const format = `--format=${Object.values(query.fields).join("%x00")}`;
  const options = ["-z", format, `--max-count=${query.limit}`, "--ignore-missing", ...(query.options ?? [])];
  const output = await git(["log", ...options, "--stdin", "--"], {
    input: `${query.revisions.join("\n")}\n`,
  });
  const values = output.split("\0");
  return Array.from({ length: Math.floor(values.length / names.length) }, (_, row) => {
    const pairs = names.map((name, column) => [
      name,
      clip(values[row * names.length + column] ?? "", MAX_FIELD),
    ]);
    return Object.fromEntries(pairs);
  });
}
