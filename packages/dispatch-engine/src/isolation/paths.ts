import { type Dirent, readdirSync, realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { ifExists } from "@lorepin/core-store";

/** Whether a path is that folder or lies in it, going by their text. */
export function isWithin(folder: string, path: string): boolean {
  const local = relative(folder, path);
  return !isAbsolute(local) && local.split(sep)[0] !== "..";
}

/** What does not exist, or is closed to this user, gives `undefined`. */
function ifReachable<T>(call: () => T): T | undefined {
  try {
    return ifExists(call);
  } catch (error) {
    if (/^E(?:ACCES|PERM)$/.test((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

export const entriesIn = (folder: string): Dirent[] =>
  ifReachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/** The real paths of those that can be reached, each once. */
export const existing = (paths: (string | undefined)[]): string[] => [
  ...new Set(
    paths.flatMap((path) => (path && isAbsolute(path) && ifReachable(() => realpathSync.native(path))) || []),
  ),
];
