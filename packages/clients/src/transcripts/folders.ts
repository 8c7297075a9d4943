import { readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { ifExists, isWithin } from "@lorepin/core-store/internal";
import { namesIn, watch } from "./watched.ts";

/** A hook looks at this many of the latest conversations of a client that keeps those of all projects together. */
export const HOOK_LOOKS_AT = 100;

/** The paths of the files in a folder whose names match. */
export function filesIn(folder: string, name: RegExp): string[] {
  watch(folder);
  const entries = ifExists(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  // Joining each of thousands of names would be a tenth of the start hook's time.
  const prefix = join(folder, sep);
  return entries.filter((it) => it.isFile() && name.test(it.name)).map((it) => prefix + it.name);
}

/** Whether a conversation that began in `cwd` began in, below or above one of the roots. */
export const isNear = (roots: string[], cwd: string): boolean =>
  cwd !== "" && roots.some((root) => isWithin(root, cwd) || isWithin(cwd, root));

/** A path and the folders above it, nearest first. */
export const withAncestors = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...withAncestors(dirname(path))];

/**
 * For a client that names a folder after the place where its conversations began: those of `parent`'s folders that may
 * be for places in, below or above the roots. Names are compared without case and symbols, which each client spells in
 * its own way, so each transcript still has to say where it began.
 */
export function foldersNamedAfter(parent: string, roots: string[]): string[] {
  const names = namesIn(parent);
  if (names.length === 0) return [];
  const letters = (text: string): string =>
    text
      .normalize()
      .replace(/[^A-Za-z0-9]/g, "")
      .toLowerCase();
  const [prefixes, above] = [roots.map(letters), new Set(roots.flatMap(withAncestors).map(letters))];
  const isWanted = (name: string): boolean => above.has(name) || prefixes.some((it) => name.startsWith(it));
  return names.filter((name) => isWanted(letters(name))).map((name) => join(parent, name));
}
