import { lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { ifExists, refusal } from "./errors.ts";

const MAX_PATH = 4096;

/** Where a path leads once its links are followed, even if its last parts do not exist yet. */
export function realPath(path: string): string {
  if (path.length > MAX_PATH) throw refusal(`A path is over ${MAX_PATH} characters long.`, "Check it.");
  return ifExists(() => realpathSync.native(path)) ?? join(realPath(dirname(path)), basename(path));
}

/** Whether a path of the system's is that folder or lies in it, going by their text. */
export function isWithin(folder: string, path: string): boolean {
  const local = relative(folder, path);
  return !isAbsolute(local) && local.split(sep)[0] !== "..";
}

/** The same for paths with slashes, as git gives them. `place` is a file or a folder, and "" is the root. */
export const coversPath = (place: string, path: string): boolean =>
  place === "" || path === place || path.startsWith(`${place}/`);

/** A path from a worktree's root, with slashes. `undefined` if it leads out of the worktree or into `.git`. */
export function worktreePath(root: string, path: string): string | undefined {
  const local = relative(root, path);
  const parts = local.split(sep);
  const isOutside =
    isAbsolute(local) || parts[0] === ".." || parts.some((part) => part.toLowerCase() === ".git");
  return isOutside ? undefined : parts.join("/");
}

/** Changes whenever the file does, short of two writes in one tick of the clock. "" if there is none. */
export function fileStamp(file: string): string {
  const stats = ifExists(() => statSync(file, { throwIfNoEntry: false }));
  return stats ? `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";
}

/** Some file systems give a path back in another case, or another form of its accents. */
const folded = (path: string): string => path.normalize().toLowerCase();

/**
 * A link, or a file behind one, counts as absent: it may lead out of the worktree, and if not, its target is listed
 * too. `root` is a real path.
 */
export function readWorktreeBytes(root: string, path: string, maxBytes: number): Buffer | "absent" | "large" {
  const file = join(root, path);
  const stats = ifExists(() => lstatSync(file));
  if (!stats?.isFile() || folded(realPath(file)) !== folded(file)) return "absent";
  return stats.size > maxBytes ? "large" : (ifExists(() => readFileSync(file)) ?? "absent");
}

export const TEAM_FOLDER = ".lorepin/notes";

/** Indexes of files leave these out: a note that is forgotten must not live on there, not even by its file's name. */
export const isTeamNote = (path: string): boolean => path.startsWith(`${TEAM_FOLDER}/`);

/** Changes with each write to a SQLite file, and not with a read, which makes an empty log and removes it. */
export function storeStamp(file: string): string {
  const log = statSync(`${file}-wal`, { throwIfNoEntry: false });
  return `${fileStamp(file)} ${log?.size ? `${log.size}:${log.mtimeMs}` : ""}`;
}
