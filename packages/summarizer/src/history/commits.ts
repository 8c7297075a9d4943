import { tally } from "@lorepin/core-store/internal";
import type { StoredCommit } from "./log.ts";

/** A commit, with its files under the names that they have now. */
export interface IndexedCommit {
  at: number;
  terms: string[];
  paths: string[];
}

/** A file that tends to change in the same commits as another. */
export interface CoChange {
  path: string;
  /** The commits that changed both files. */
  together: number;
  /** The commits that changed the file asked about. */
  outOf: number;
}

/** Rewrites the paths in each commit to their current names. Commits must be ordered newest first. */
export function followRenames(stored: StoredCommit[]): IndexedCommit[] {
  const renamedTo = new Map<string, string>();
  const current = (path: string): string => renamedTo.get(path) ?? path;
  const commits = stored.map(({ at, terms, paths, renames }) => {
    const commit = { at, terms, paths: paths.map(current) };
    if (renames.length > 0)
      for (const [from, to] of renames.map(([old, path]) => [old, current(path)] as const))
        renamedTo.set(from, to);
    return commit;
  });
  return commits.filter(({ paths }) => paths.length > 0);
}

/** Lists the files that changed together with `path` in 20% or more of its commits (at least two). */
export function findCoChanges(commits: IndexedCommit[], path: string): CoChange[] {
  const own = commits.filter(({ paths }) => paths.includes(path));
  return [...tally(own.flatMap(({ paths }) => paths))]
    .filter(([other, together]) => other !== path && together >= Math.max(2, own.length / 5))
    .map(([other, together]) => ({ path: other, together, outOf: own.length }))
    .sort((a, b) => b.together - a.together || (a.path < b.path ? -1 : 1));
}
