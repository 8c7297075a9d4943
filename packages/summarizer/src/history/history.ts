import { tally } from "@lorepin/core-store/words";
import type { StoredCommit } from "./log.ts";

/** A commit, with its files under the names that they have now. */
export interface Commit {
  at: number;
  terms: string[];
  paths: string[];
}

export interface Companion {
  path: string;
  /** The commits that changed both files. */
  together: number;
  /** The commits that changed the file asked about. */
  outOf: number;
}

/** Takes and gives commits newest first. */
export function followRenames(stored: StoredCommit[]): Commit[] {
  const today = new Map<string, string>();
  const current = (path: string): string => today.get(path) ?? path;
  return stored.flatMap(({ at, terms, paths, renames }) => {
    const commit = { at, terms, paths: paths.map(current) };
    for (const [from, to] of renames.map(([old, path]) => [old, current(path)] as const)) today.set(from, to);
    return paths.length > 0 ? commit : [];
  });
}

/** The files that changed with `path` at least twice, and in at least a fifth of its commits. */
export function companionsOf(commits: Commit[], path: string): Companion[] {
  const own = commits.filter(({ paths }) => paths.includes(path));
  return [...tally(own.flatMap(({ paths }) => paths))]
    .filter(([other, together]) => other !== path && together >= Math.max(2, own.length / 5))
    .map(([other, together]) => ({ path: other, together, outOf: own.length }))
    .sort((a, b) => b.together - a.together || (a.path < b.path ? -1 : 1));
}
