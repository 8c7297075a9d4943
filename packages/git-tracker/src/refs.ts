import type { Git } from "@lorepin/core-store";

/** Full ref name to commit. */
export type RefTips = Map<string, string>;

export const isLocal = (ref: string): boolean => ref.startsWith("refs/heads/");

/** "refs/heads/a/b" and "refs/remotes/origin/a/b" both give "a/b". */
export const branchOf = (ref: string): string => ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, "");

/** Lists the local and the remote branches, each as the given fields of `git for-each-ref`. */
export async function listRefs(git: Git, fields: string[], ...options: string[]): Promise<string[][]> {
  const format = `--format=${fields.map((field) => `%(${field})`).join("%00")}`;
  const lines = (await git(["for-each-ref", ...options, format, "refs/heads", "refs/remotes"])).split("\n");
  return lines.filter(Boolean).map((line) => line.split("\0"));
}

export const readTips = async (git: Git): Promise<RefTips> =>
  new Map((await listRefs(git, ["refname", "objectname"])) as [string, string][]);
