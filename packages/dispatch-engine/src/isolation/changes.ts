// Turns what an agent left in its worktree into a commit.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { type Git, ifExists, redact } from "@lorepin/core-store";
import type { Changes } from "../run/report.ts";
import { isKeyFile, type Workspace } from "./workspace.ts";

const MAX_FILE_MB = 20;
const AUTHOR = ["-c", "user.name=Lorepin", "-c", "user.email=lorepin@localhost"];

function whyLeftOut(root: string, path: string): string | undefined {
  if (path.endsWith("/")) return "a repository of its own";
  if (isKeyFile(path)) return "it may hold a key";
  const stats = ifExists(() => lstatSync(join(root, path)));
  if (stats?.isFIFO() || stats?.isSocket()) return "not a file";
  return stats && stats.size > MAX_FILE_MB * 2 ** 20 ? `over ${MAX_FILE_MB} MB` : undefined;
}

async function changedFiles(git: Git, base: string, commit: string): Promise<Changes["files"]> {
  const output = await git(["diff-tree", "-r", "-z", "--numstat", "--no-renames", base, commit]);
  const count = (text = "-"): number | null => (text === "-" ? null : Number(text));
  return [...output.matchAll(/([-\d]+)\t([-\d]+)\t([^\0]*)\0/g)].map(([, added, removed, path = ""]) => ({
    path,
    added: count(added),
    removed: count(removed),
  }));
}

/** By git's plumbing: `git add` would look into a repository that the agent made, and obey its config. No ref is moved. */
export async function commitChanges(
  { root, base, git, dependencies }: Workspace,
  message: string,
): Promise<{ changes: Omit<Changes, "branch"> | null; leftOut: string[] }> {
  const list = async (...options: string[]): Promise<string[]> =>
    (await git(["ls-files", "-z", ...options])).split("\0").filter(Boolean);
  const paths = [...(await list("--modified")), ...(await list("--others", "--exclude-standard"))]
    .filter((path) => !dependencies.some((it) => `${path}/`.startsWith(`${it.path}/`)))
    .map((path) => ({ path, why: whyLeftOut(root, path) }));
  const leftOut = paths.flatMap(({ path, why }) => (why ? [`${path} (${why})`] : []));
  const kept = paths.flatMap(({ path, why }) => (why ? [] : [path]));
  if (kept.length === 0) return { changes: null, leftOut };
  // What is gone goes first: a file may have become a folder, or a folder a link.
  const [present, gone] = [true, false].map((wanted) =>
    kept.filter((path) => isPresent(root, path) === wanted),
  );
  const stage = (options: string[], group: string[] = []): Promise<string> =>
    git(["update-index", ...options, "-z", "--stdin"], { input: group.map((path) => `${path}\0`).join("") });
  await stage(["--force-remove"], gone);
  await stage(["--add", "--replace"], present);
  const tree = (await git(["write-tree"])).trim();
  const commit = (
    await git([...AUTHOR, "commit-tree", "--no-gpg-sign", "-p", base, tree], { input: redact(message) })
  ).trim();
  const files = await changedFiles(git, base, commit);
  return { changes: files.length > 0 ? { base, commit, files } : null, leftOut };
}

/** As a file or a link, and not behind a link. */
function isPresent(root: string, path: string): boolean {
  const parts = path.split("/");
  return parts.every((_, index) => {
    const stats = ifExists(() => lstatSync(join(root, ...parts.slice(0, index + 1))));
    return stats?.isDirectory() === index < parts.length - 1;
  });
}
