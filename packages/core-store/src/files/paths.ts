import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ifExists, isForbidden, refusal } from "../errors.ts";
import { foldName, pathWithin } from "../system/paths.ts";

const MAX_PATH = 4096;

/** Where a path leads once its links are followed, even if its last parts do not exist yet. */
export function realPath(path: string): string {
  if (path.length > MAX_PATH) throw refusal(`A path is over ${MAX_PATH} characters long.`, "Check it.");
  return ifExists(() => realpathSync.native(path)) ?? join(realPath(dirname(path)), basename(path));
}

function namesIn(folder: string): string[] {
  try {
    return ifExists(() => readdirSync(folder)) ?? [];
  } catch (error) {
    if (isForbidden(error)) return [];
    throw error;
  }
}

/** The path as the disk spells it, if it exists. An accent can be one character or two, and Linux tells those apart. */
function spelledAsOnDisk(path: string): string | undefined {
  if (existsSync(path)) return path;
  if (path.length > MAX_PATH || path.normalize("NFC") === path.normalize("NFD")) return undefined;
  const [parent, name] = [dirname(path), basename(path)];
  const folder = parent !== path && spelledAsOnDisk(parent);
  if (!folder) return undefined;
  const spellings = namesIn(folder).filter((other) => other.normalize() === name.normalize());
  return [name, ...spellings].map((it) => join(folder, it)).find(existsSync);
}

/** Resolves a path that someone named against the first of the folders in which it exists, in any Unicode normalization. */
export function findPath(given: string, folders: string[]): string | undefined {
  for (const folder of given.includes("\0") ? [] : folders) {
    const found = spelledAsOnDisk(resolve(folder, given));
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
  if (!stats?.isFile() || foldName(realPath(file)) !== foldName(file)) return "absent";
  return stats.size > maxBytes ? "large" : (ifExists(() => readFileSync(file)) ?? "absent");
}

/** The folder of the team's shared notes, from the checkout's root. */
export const TEAM_FOLDER = ".lorepin/notes";

/** Whether a path is a team's note. File indexes skip those, so that a forgotten note leaves no trace there. */
export const isTeamNote = (path: string): boolean => path.startsWith(`${TEAM_FOLDER}/`);

/** Like `fileStamp`, for a SQLite file and its WAL. A read, which makes an empty WAL, does not change it. */
export function storeStamp(file: string): string {
  const log = statSync(`${file}-wal`, { throwIfNoEntry: false });
  return `${fileStamp(file)} ${log?.size ? `${log.size}:${log.mtimeMs}` : ""}`;
}
