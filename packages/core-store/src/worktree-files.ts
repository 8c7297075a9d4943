import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { ifExists } from "./errors.ts";
import type { Git } from "./git.ts";

/** Every path that git does not ignore, from the worktree's root, sorted. Some may have been deleted. */
export async function listFiles(git: Git): Promise<string[]> {
  const output = await git(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  return [...new Set(output.split("\0").filter(Boolean))].sort();
}

export type FileText = { text: string } | { skipped: "absent" | "binary" | "large" };

/** A link counts as absent: it may lead out of the worktree, and if not, its target is listed too. */
export function readWorktreeFile(root: string, path: string, maxBytes: number): FileText {
  const file = join(root, path);
  const stats = ifExists(() => lstatSync(file));
  if (!stats?.isFile()) return { skipped: "absent" };
  if (stats.size > maxBytes) return { skipped: "large" };
  const text = legacyHookDecode(readFileSync(file), "utf-8");
  return text.slice(0, 8000).includes("\0") ? { skipped: "binary" } : { text };
}
