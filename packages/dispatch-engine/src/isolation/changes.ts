// Turns what an agent left in its worktree into a commit.
import { lstatSync, readdirSync, type Stats } from "node:fs";
import { join } from "node:path";
import { type Git, isLorepinError, redact } from "@lorepin/core-store";
import { coversPath, ifExists } from "@lorepin/core-store/internal";
import type { RunChanges } from "../queue/report.ts";
import { type AgentWorktree, removePipesAndUnlock } from "./agent-worktree.ts";
import { commitTree, listPaths, updateIndex } from "./plumbing.ts";

const MAX_FILE_MB = 20;

export const branchTrailer = (branch: string): string => `Lorepin-Branch: ${branch}\n`;

/** Returns the stats of a file or a link. Returns `undefined` for a folder, or if a parent folder is a link. */
export function statsOf(root: string, path: string): Stats | undefined {
  const parts = path.split("/");
  let stats: Stats | undefined;
  for (const index of parts.keys()) {
    stats = ifExists(() => lstatSync(join(root, ...parts.slice(0, index + 1))));
    if (stats?.isDirectory() !== index < parts.length - 1) return undefined;
  }
  return stats;
}

export function whyLeftOut(root: string, path: string): string | undefined {
  if (path.endsWith("/")) return "a repository of its own";
  if (path.includes("\ufffd")) return "its name is not UTF-8";
  return (statsOf(root, path)?.size ?? 0) > MAX_FILE_MB * 2 ** 20 ? `over ${MAX_FILE_MB} MB` : undefined;
}

/** Stages the files, bisecting on failure so that one bad file does not lose the rest. Returns those that failed. */
export async function stageFiles(git: Git, paths: string[]): Promise<string[]> {
  try {
    await updateIndex(git, ["--add", "--replace"], paths);
    return [];
  } catch (error) {
    if (!isLorepinError(error, "GIT_FAILED") || paths.length === 0) throw error;
    if (paths.length === 1) return [`${paths[0]} (${error.message})`];
    const half = Math.ceil(paths.length / 2);
    return [...(await stageFiles(git, paths.slice(0, half))), ...(await stageFiles(git, paths.slice(half)))];
  }
}

/** Claude Code's sandbox covers missing settings files with empty, read-only ones, which stay if the client is killed. */
function isMountPoint(root: string, path: string): boolean {
  const stats = /(?:^|\/)\./.test(path) ? statsOf(root, path) : undefined;
  return stats?.size === 0 && (stats.mode & 0o222) === 0;
}

/** Returns what it left out. It avoids `git add`, which would look into a repository that the agent made and obey its config. */
async function stageAll({ root, git, dependencies, withheld }: AgentWorktree): Promise<string[]> {
  const submodules = (await listPaths(git, "--stage")).flatMap(
    (entry) => entry.match(/^160000 [^\t]*\t(.*)/s)?.[1] ?? [],
  );
  const paths = [
    ...(await listPaths(git, "--modified")),
    ...(await listPaths(git, "--others", "--exclude-standard")).filter((path) => !isMountPoint(root, path)),
  ]
    .filter((path) => !submodules.includes(path) && !dependencies.some((it) => coversPath(it.path, path)))
    .map((path) => ({ path, why: whyLeftOut(root, path) }));
  const kept = paths.flatMap(({ path, why }) => (why ? [] : [path]));
  const gone = kept.filter((path) => !statsOf(root, path));
  const present = kept.filter((path) => statsOf(root, path));
  // Deletions are staged first, since a file may have become a folder, or a folder a link.
  await updateIndex(git, ["--force-remove"], gone);
  return [
    ...(await stageFiles(git, present)),
    ...paths.flatMap(({ path, why }) => (why ? [`${path} (${why})`] : [])),
    ...withheld
      .filter((path) => statsOf(root, path))
      .map((path) => `${path} (it would replace a file that is closed to agents)`),
    ...submodules
      .filter((path) => ifExists(() => readdirSync(join(root, path)))?.length)
      .map((path) => `${path}/ (a submodule)`),
  ];
}

async function changedFiles(git: Git, base: string, tree: string): Promise<RunChanges["files"]> {
  const output = await git(["diff-tree", "-r", "-z", "--numstat", "--no-renames", base, tree]);
  const lines = (text = "-"): number | null => (text === "-" ? null : Number(text));
  return [...output.matchAll(/([-\d]+)\t([-\d]+)\t([^\0]*)\0/g)].map(([, added, removed, path = ""]) => ({
    path,
    added: lines(added),
    removed: lines(removed),
  }));
}

/** Commits all that is in the worktree, without moving any ref. */
export async function commitChanges(
  worktree: AgentWorktree,
  title: string,
  branch: string | null,
): Promise<{ changes: RunChanges | null; leftOut: string[] }> {
  const { root, base, git } = worktree;
  removePipesAndUnlock(root);
  const leftOut = await stageAll(worktree);
  const tree = (await git(["write-tree"])).trim();
  const files = await changedFiles(git, base, tree);
  if (files.length === 0) return { changes: null, leftOut };
  const message = `${redact(title)}\n\n${branch ? branchTrailer(branch) : ""}`;
  const commit = await commitTree(git, tree, message, base);
  return { changes: { base, commit, branch, files }, leftOut };
}
