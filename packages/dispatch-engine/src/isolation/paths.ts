import { type Dirent, readdirSync, realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import { ifReachable } from "@lorepin/core-store/internal";

export const entriesIn = (folder: string): Dirent[] =>
  ifReachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/** The real paths of those that can be reached, each once. */
export const existing = (paths: (string | undefined)[]): string[] => [
  ...new Set(
    paths.flatMap((path) => (path && isAbsolute(path) && ifReachable(() => realpathSync.native(path))) || []),
  ),
];
