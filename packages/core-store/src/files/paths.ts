import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ifExists, ifReachable, refusal } from "../errors.ts";
import { foldName, isSamePath, listedSpellings, nativePath, pathWithin } from "../system/paths.ts";

const MAX_PATH = 4096;

/** Whether the disk also finds an existing file or folder by its name in another case, as those of macOS and Windows do. */
export function ignoresCase(path: string): boolean {
  const [parent, name] = [dirname(path), basename(path)];
  const other = [name.toUpperCase(), name.toLowerCase()].find((it) => it !== name);
  if (!other) return parent !== path && ignoresCase(parent);
  return existsSync(join(parent, other)) && isSamePath(path, join(parent, other));
}

function inListedCase(path: string): string {
  if (!ignoresCase(path)) return path;
  const [parent, name] = [inListedCase(dirname(path)), basename(path)];
  return join(parent, listedSpellings(parent, name)[0] ?? name);
}

/**
 * The real path of what exists. macOS and Windows answer in the disk's own case. Linux does not, on such a disk as WSL
 * or a container gets from them.
 */
export function existingPath(path: string): string | undefined {
  const real = ifExists(() => realpathSync.native(nativePath(path)));
  return real && process.platform === "linux" ? inListedCase(real) : real;
}

/** Where a path leads once its links are followed, even if its last parts do not exist yet. */
export function realPath(given: string): string {
  if (given.length > MAX_PATH) throw refusal(`A path is over ${MAX_PATH} characters long.`, "Check it.");
  const [path, parent] = [nativePath(given), dirname(nativePath(given))];
  // On Windows even the top of a path may be missing, if it is another disk.
  return existingPath(path) ?? (parent === path ? path : join(realPath(parent), basename(path)));
}

/** A path below a real folder, with slashes, in the case that the disk has it in. Links are not followed. */
export function inDiskCase(folder: string, path: string): string {
  const file = join(folder, path);
  const real =
    !file.includes("\0") && file.length <= MAX_PATH ? ifReachable(() => realPath(file)) : undefined;
  const local = real && pathWithin(folder, real);
  return local?.toLowerCase() === path.toLowerCase() ? local : path;
}

/** The path as the disk spells it, if it exists. An accent can be one character or two, and Linux tells those apart. */
function spelledAsOnDisk(path: string): string | undefined {
  if (existsSync(path)) return path;
  if (path.length > MAX_PATH || path.normalize("NFC") === path.normalize("NFD")) return undefined;
  const [parent, name] = [dirname(path), basename(path)];
  const folder = parent !== path && spelledAsOnDisk(parent);
  if (!folder) return undefined;
  const spellings = listedSpellings(folder, name).filter((other) => other.normalize() === name.normalize());
  return [name, ...spellings].map((it) => join(folder, it)).find(existsSync);
}

/** Resolves a path that someone named against the first of the folders in which it exists, in any Unicode normalization. */
export function findPath(given: string, folders: string[]): string | undefined {
  for (const folder of given.includes("\0") ? [] : folders) {
    const found = spelledAsOnDisk(resolve(folder, nativePath(given)));
    if (found) return found;
  }
  return undefined;
}

/** A path from a worktree's root, with slashes. `undefined` if it leads out of the worktree or into `.git`. */
export function worktreePath(root: string, path: string): string | undefined {
  const local = pathWithin(root, path);
  return local?.split("/").some((it) => it.toLowerCase() === ".git") ? undefined : local;
}

/** A text that changes whenever the file does, except for two writes in one clock tick. It is "" for no file. */
export function fileStamp(file: string): string {
  const stats = ifExists(() => statSync(file, { throwIfNoEntry: false }));
  return stats ? `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";
}

/**
 * Reads a file of a worktree, whose `root` is a real path. A link, or a file behind one, counts as absent: it may lead
 * out of the worktree, and if it does not, its target is listed too.
 */
export function readWorktreeBytes(root: string, path: string, maxBytes: number): Buffer | "absent" | "large" {
  const file = join(root, path);
  const stats = ifExists(() => lstatSync(file));
  const real = stats?.isFile() && ifExists(() => realpathSync.native(file));
  if (!stats || !real || foldName(real) !== foldName(file)) return "absent";
  return stats.size > maxBytes ? "large" : (ifExists(() => readFileSync(file)) ?? "absent");
}

/** The folder of the team's shared notes, from the checkout's root. */
export const TEAM_FOLDER = ".lorepin/notes";

/** The folder of the branches' shared hand-offs, from the checkout's root. */
export const HANDOFF_FOLDER = ".lorepin/handoffs";

/** Whether a path is a team's note or a shared hand-off. File indexes skip those, so that forgetting leaves no trace there. */
export const isTeamFile = (path: string): boolean =>
  path.startsWith(`${TEAM_FOLDER}/`) || path.startsWith(`${HANDOFF_FOLDER}/`);

/** Like `fileStamp`, for a SQLite file and its WAL. A read, which makes an empty WAL, does not change it. */
export function storeStamp(file: string): string {
  const log = statSync(`${file}-wal`, { throwIfNoEntry: false });
  return `${fileStamp(file)} ${log?.size ? `${log.size}:${log.mtimeMs}` : ""}`;
}
