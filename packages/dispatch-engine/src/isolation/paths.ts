import { type Dirent, readdirSync, realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import { ifReachable } from "@lorepin/core-store/internal";

export const entriesIn = (folder: string): Dirent[] =>
  ifReachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/** Returns the real paths of those that exist and can be reached, without duplicates. */
export const existingRealPaths = (paths: (string | undefined)[]): string[] => [
  ...new Set(
    paths.flatMap((path) => (path && isAbsolute(path) && ifReachable(() => realpathSync.native(path))) || []),
  ),
];
