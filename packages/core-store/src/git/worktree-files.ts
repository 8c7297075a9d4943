import { decodeText } from "../decode.ts";
import { readWorktreeBytes } from "../files/paths.ts";
import type { Git } from "./git.ts";

/** Every path that git does not ignore, from the worktree's root, sorted. Some may have been deleted. */
export async function listFiles(git: Git): Promise<string[]> {
  const output = await git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  // A file in conflict is listed once for each side.
  return [...new Set(output.split("\0"))].filter(Boolean).sort();
}

/** Those of the paths, from the worktree's root, that git ignores. */
export async function ignoredAmong(git: Git, paths: string[]): Promise<string[]> {
  // With a dot in front, a name that starts with a colon is not taken for a pattern.
  const input = paths.map((path) => `./${path}\0`).join("");
  const output = await git(["check-ignore", "-z", "--stdin"], { input, accept: [1] });
  return output.split("\0").flatMap((path) => path.slice(2) || []);
}

/** Whether git ignores a path, given from the worktree's root. */
export const isIgnored = async (git: Git, path: string): Promise<boolean> =>
  (await ignoredAmong(git, [path])).length > 0;

export type FileText = { text: string; bytes: Buffer } | { skipped: "absent" | "binary" | "large" };

/** Reads a worktree's text file, or says why it is skipped. */
export function readWorktreeFile(root: string, path: string, maxBytes: number): FileText {
  const bytes = readWorktreeBytes(root, path, maxBytes);
  if (typeof bytes === "string") return { skipped: bytes };
  const text = decodeText(bytes);
  return text.slice(0, 8000).includes("\0") ? { skipped: "binary" } : { text, bytes };
}
