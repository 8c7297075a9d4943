// Small wrappers around git's plumbing commands.
import type { Git } from "@lorepin/core-store";

const AUTHOR = ["-c", "user.name=Lorepin", "-c", "user.email=lorepin@localhost"];

export const listPaths = async (git: Git, ...options: string[]): Promise<string[]> =>
  (await git(["ls-files", "-z", ...options])).split("\0").filter(Boolean);

export async function updateIndex(git: Git, options: string[], paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  await git(["update-index", ...options, "-z", "--stdin"], { input: `${paths.join("\0")}\0` });
}

export async function commitTree(
  git: Git,
  tree: string,
  parents: string[],
  message: string,
): Promise<string> {
  const options = parents.flatMap((parent) => ["-p", parent]);
  return (
    await git([...AUTHOR, "commit-tree", "--no-gpg-sign", ...options, tree], { input: message })
  ).trim();
}
