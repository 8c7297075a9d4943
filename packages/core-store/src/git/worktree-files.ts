import { decodeText } from "../decode.ts";
import { readWorktreeBytes } from "../files/paths.ts";
import type { Git } from "./git.ts";

/**
 * Every path that git does not ignore, from the worktree's root, sorted. Some may have been deleted. With `within`, it
 * lists only those files and folders.
 */
export async function listFiles(git: Git, within: string[] = []): Promise<string[]> {
  const options = ["-z", "--cached", "--others", "--exclude-standard"];
  const paths = (await git(["--literal-pathspecs", "ls-files", ...options, "--", ...within]))
    .split("\0")
    .sort();
  // A file in conflict is listed once for each side.
  return paths.filter((path, index) => path !== (paths[index - 1] ?? ""));
}

/** Those of the paths, from the worktree's root, that git ignores. */
export async function ignoredAmong(
  git: Git,
  paths: string[],
  { evenIfTracked = false } = {},
): Promise<string[]> {
  if (paths.length === 0) return [];
  // With a dot in front, a name that starts with a colon is not taken for a pattern.
  const input = paths.map((path) => `./${path}\0`).join("");
  const options = ["-z", "--stdin", ...(evenIfTracked ? ["--no-index"] : [])];
  const output = await git(["check-ignore", ...options], { input, accept: [1] });
  return output.split("\0").flatMap((path) => path.slice(2) || []);
}

/** The folders that git ignores as a whole. */
export async function ignoredFolders(git: Git): Promise<string[]> {
  const output = await git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const folders = output.split("\0").flatMap((path) => (path.endsWith("/") ? path.slice(0, -1) : []));
  // Git also lists a folder whose files all happen to be ignored, where the next file may not be.
  return ignoredAmong(git, folders);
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
