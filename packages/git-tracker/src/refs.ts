import type { Git } from "@lorepin/core-store";

/** Full ref name to commit. */
export type Tips = Map<string, string>;

export const isLocal = (ref: string): boolean => ref.startsWith("refs/heads/");

/** "refs/heads/a/b" and "refs/remotes/origin/a/b" both give "a/b". */
export const branchOf = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "");

export async function readTips(git: Git): Promise<Tips> {
  const output = await git([
    "for-each-ref",
    "--format=%(refname) %(objectname)",
    "refs/heads",
    "refs/remotes",
  ]);
  const lines = output.split("\n").filter(Boolean);
  return new Map(lines.map((line) => line.split(" ") as [string, string]));
}
