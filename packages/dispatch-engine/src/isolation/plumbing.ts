// Small wrappers around git's plumbing commands.
import type { Git } from "@lorepin/core-store";

const AUTHOR = ["-c", "user.name=Lorepin", "-c", "user.email=lorepin@localhost"];

export const listPaths = async (git: Git, ...options: string[]): Promise<string[]> =>
  (await git(["ls-files", "-z", ...options])).split("\0").filter(Boolean);

/** Returns the object's id, or "" if there is none. */
export const resolveRevision = async (git: Git, revision: string): Promise<string> =>
  (await git(["rev-parse", "--quiet", "--verify", revision], { accept: [1] })).trim();

export async function updateIndex(git: Git, options: string[], paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  await git(["update-index", ...options, "-z", "--stdin"], { input: `${paths.join("\0")}\0` });
}

export async function commitTree(git: Git, tree: string, message: string, parent?: string): Promise<string> {
  const args = [...AUTHOR, "commit-tree", "--no-gpg-sign", ...(parent ? ["-p", parent] : []), tree];
  return (await git(args, { input: message })).trim();
}
