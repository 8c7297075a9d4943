import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

/** Whether a path is that folder or lies in it, going by their text. */
export function isWithin(folder: string, path: string): boolean {
  const local = relative(folder, path);
  return !isAbsolute(local) && local.split(sep)[0] !== "..";
}

/** The real paths of those that exist and can be looked at, each once. */
export function existing(paths: (string | undefined)[]): string[] {
  const real = paths.flatMap((path) => {
    try {
      return path && isAbsolute(path) ? [realpathSync.native(path)] : [];
    } catch (error) {
      if (/^E(?:NOENT|NOTDIR|LOOP|ACCES|PERM|NAMETOOLONG)$/.test((error as NodeJS.ErrnoException).code ?? ""))
        return [];
      throw error;
    }
  });
  return [...new Set(real)];
}
