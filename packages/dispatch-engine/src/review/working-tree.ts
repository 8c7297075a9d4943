// Reads the user's working tree into a git tree, and writes a merged tree back.
import { cpSync, lstatSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import { type Git, type Project, refusal } from "@lorepin/core-store";
import { fileStamp, ifExists, toLorepinError } from "@lorepin/core-store/internal";
import { stageFiles, statsOf, whyLeftOut } from "../isolation/changes.ts";
import { listPaths, updateIndex } from "../isolation/plumbing.ts";
import type { ScratchRepository } from "./scratch.ts";

export interface TreeEdit {
  path: string;
  isNew: boolean;
}

export async function editsBetween(git: Git, from: string, to: string): Promise<TreeEdit[]> {
  const output = await git(["diff-tree", "-r", "-z", "--name-status", "--no-renames", from, to]);
  return [...output.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status, path = ""]) => ({
    path,
    isNew: status === "A",
  }));
}

function copyIndex({ location }: Project, { indexFile }: ScratchRepository): void {
  const source = join(location.gitDir, "index");
  const stats = ifExists(() => statSync(source));
  if (!stats) return;
  cpSync(source, indexFile);
  // Git trusts a file's recorded size and time only if the index is newer than the file.
  utimesSync(indexFile, stats.atime, Math.floor(stats.mtimeMs / 1000));
}

/** Returns the tree of the files as they are on disk, staged or not, and leaves the scratch index holding that tree. */
export async function snapshot(project: Project, scratch: ScratchRepository): Promise<string> {
  const { git, root, changes } = scratch;
  const isOnDisk = (path: string): boolean => statsOf(root, path) !== undefined;
  copyIndex(project, scratch);
  // These flags make git overlook local edits.
  const flagged = (await listPaths(git, "-v")).flatMap((it) => it.match(/^[a-zS] (.*)/s)?.[1] ?? []);
  for (const flag of flagged.length > 0 ? ["--no-assume-unchanged", "--no-skip-worktree"] : [])
    await updateIndex(git, [flag], flagged.filter(isOnDisk));
  const modified = await listPaths(git, "--modified");
  const gone = modified.filter((path) => !isOnDisk(path));
  // A file that was moved without `git mv` is among the untracked ones.
  const untracked = gone.length === 0 ? [] : await listPaths(git, "--others", "--exclude-standard");
  const theirs = (await editsBetween(git, changes.base, changes.commit)).map(({ path }) => path);
  const paths = new Set([...modified, ...theirs, ...untracked.filter((path) => !whyLeftOut(root, path))]);
  await updateIndex(git, ["--force-remove"], gone);
  // A file that git cannot read keeps its old entry, and `checkOut` refuses to write over such a file.
  await stageFiles(git, [...paths].filter(isOnDisk));
  return (await git(["write-tree"])).trim();
}

/** The files and links that would have to go for a new file to be written at the path. */
function filesInTheWay(root: string, path: string): string[] {
  for (let parent = posix.dirname(path); parent !== "."; parent = posix.dirname(parent))
    if (statsOf(root, parent)) return [parent];
  const stats = ifExists(() => lstatSync(join(root, path)));
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(join(root, path), { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)).replaceAll(sep, "/"));
}

/** Lists what blocks the edits: untracked files, which git overwrites if they are ignored, and files outside a sparse checkout. */
export function obstacles(root: string, edits: TreeEdit[]): string[] {
  const identity = (path: string): bigint | undefined =>
    ifExists(() => lstatSync(join(root, path), { bigint: true }))?.ino;
  const replaced = edits.filter(({ isNew }) => !isNew).map(({ path }) => path);
  // Files are compared by inode, since a file system may take two spellings for one name.
  const going = new Set(replaced.map(identity));
  const inTheWay = edits
    .flatMap(({ path, isNew }) => (isNew ? filesInTheWay(root, path) : []))
    .filter((path) => !going.has(identity(path)));
  return [
    ...[...new Set(inTheWay)].map((path) => `${path} (untracked, and in the way)`),
    ...replaced.filter((path) => !statsOf(root, path)).map((path) => `${path} (not checked out)`),
  ];
}

const copy = (from: string, to: string): void =>
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });

/** Git writes the files, with its filters and line ends. If it fails halfway, the old files are put back. */
export async function checkOut(
  scratch: ScratchRepository,
  from: string,
  to: string,
  edits: TreeEdit[],
): Promise<void> {
  const { git, root, folder } = scratch;
  const move = (...options: string[]): Promise<string> =>
    git(["read-tree", "-m", "-u", "--no-recurse-submodules", ...options, from, to]);
  await move("--dry-run");
  const backup = join(folder, "backup");
  const replaced = edits.filter(({ isNew }) => !isNew).map(({ path }) => path);
  for (const path of replaced) copy(join(root, path), join(backup, path));
  const stamps = replaced.map((path) => fileStamp(join(root, path)));
  try {
    await move();
  } catch (error) {
    for (const { path, isNew } of edits) if (isNew && statsOf(root, path)) rmSync(join(root, path));
    for (const [index, path] of replaced.entries()) {
      const file = join(root, path);
      // A file that git could not replace may be one that this cannot replace either.
      if (stamps[index] && fileStamp(file) === stamps[index]) continue;
      rmSync(file, { force: true, recursive: true });
      copy(join(backup, path), file);
    }
    throw refusal(`The files could not be written: ${toLorepinError(error).message}`, "Nothing was changed.");
  }
}
