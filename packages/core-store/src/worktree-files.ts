import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { ifExists } from "./errors.ts";
import type { Git } from "./git.ts";
import { realPath } from "./paths.ts";

/** Every path that git does not ignore, from the worktree's root, sorted. Some may have been deleted. */
export async function listFiles(git: Git): Promise<string[]> {
  const output = await git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  // A file in conflict is listed once for each side.
  return output
    .split("\0")
    .sort()
    .filter((path, index, all) => path !== "" && path !== all[index - 1]);
}

/** Those of the paths, from the worktree's root, that git ignores. */
export async function ignoredAmong(git: Git, paths: string[]): Promise<string[]> {
  // With a dot in front, a name that starts with a colon is not taken for a pattern.
  const input = paths.map((path) => `./${path}\0`).join("");
  const output = await git(["check-ignore", "-z", "--stdin"], { input, accept: [1] });
  return output.split("\0").flatMap((path) => path.slice(2) || []);
}

export const isIgnored = async (git: Git, path: string): Promise<boolean> =>
  (await ignoredAmong(git, [path])).length > 0;

export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8");

export type FileText = { text: string; bytes: Buffer } | { skipped: "absent" | "binary" | "large" };

/** Some file systems give a path back in another case, or another form of its accents. */
const folded = (path: string): string => path.normalize().toLowerCase();

/**
 * A link, or a file behind one, counts as absent: it may lead out of the worktree, and if not, its target is listed
 * too. `root` is a real path.
 */
export function readWorktreeFile(root: string, path: string, maxBytes: number): FileText {
  const file = join(root, path);
  const stats = ifExists(() => lstatSync(file));
  if (!stats?.isFile() || folded(realPath(file)) !== folded(file)) return { skipped: "absent" };
  if (stats.size > maxBytes) return { skipped: "large" };
  const bytes = ifExists(() => readFileSync(file));
  if (!bytes) return { skipped: "absent" };
  const text = decodeText(bytes);
  return text.slice(0, 8000).includes("\0") ? { skipped: "binary" } : { text, bytes };
}
