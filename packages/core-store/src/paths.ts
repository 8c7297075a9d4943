import { realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { ifExists } from "./errors.ts";

/** Where a path leads once its links are followed, even if its last parts do not exist yet. */
export function realPath(path: string): string {
  return ifExists(() => realpathSync.native(path)) ?? join(realPath(dirname(path)), basename(path));
}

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
