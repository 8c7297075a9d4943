// Reads the history of a few files from git.
import { clip } from "@lorepin/core-store/internal";
import type { GitBlob, WorktreeCode } from "./code.ts";

const MAX_COMMITS = 200;
/** Where nothing bounds a search, this many commits are asked for one at a time. */
const SINGLE_STEPS = 6;

const LOG = ["--literal-pathspecs", "log", "-z", "--no-color", "--no-abbrev", "--ignore-missing"];

/** Runs `git log`. `args` are options and revisions. */
export const gitLog = (
  { git }: WorktreeCode,
  args: string[],
  paths: string[],
  limit = MAX_COMMITS,
): Promise<string> => git([...LOG, `--max-count=${limit}`, ...args, "--", ...paths]);

/** A commit, with each path's blob before and after it. */
export interface CommitDiff {
  sha: string;
  /** Not yet redacted. */
  subject: string;
  parents: number;
  parentIds: string[];
  before: GitBlob[];
  after: GitBlob[];
}

export const blobsOf = (commits: CommitDiff[]): GitBlob[] =>
  commits.flatMap(({ before, after }) => [...before, ...after]);

/** Returns the commits that touched the paths, newest first. */
export async function commitsTouching(
  code: WorktreeCode,
  range: string[],
  paths: string[],
  limit?: number,
): Promise<CommitDiff[]> {
  const options = ["--raw", "-c", "--root", "--no-renames", "--no-follow"];
  // To sort by topology, git reads the whole range first. The newest commit is the same in either order.
  const order = limit === 1 ? [] : ["--topo-order"];
  const output = await gitLog(code, [...options, ...order, "--format=%x01%H %P:%s", ...range], paths, limit);
  return output
    .split("\u0001")
    .slice(1)
    .map((record) => {
      const [, sha = "", parentIds = "", subject = ""] = record.match(/^(\w+) ([\w ]*):([^\0]*)/) ?? [];
      // A merge lists a file that differs from all its parents, with a blob for each.
      const changes = Array.from(
        record.matchAll(/(:+)(?:\d{6} )+((?:\w{40,} )+)\w+\0([^\0]+)/g),
        ([, colons = "", ids = "", path = ""]) => ({
          parents: colons.length,
          blobs: ids
            .trim()
            .split(" ")
            .map((object) => ({ path, object })),
        }),
      );
      const side = (start: number, end?: number): GitBlob[] =>
        changes.flatMap(({ blobs }) => blobs.slice(start, end)).filter(({ object }) => /[^0]/.test(object));
      return {
        sha,
        subject: clip(subject, 10_000),
        parents: changes[0]?.parents ?? 1,
        parentIds: parentIds.split(" ").filter(Boolean),
        before: side(0, -1),
        after: side(-1),
      };
    });
}

export const hasCommit = async ({ git }: WorktreeCode, name: string): Promise<boolean> =>
  (await git(["rev-parse", "--quiet", "--verify", `${name}^{commit}`], { accept: [1] })) !== "";

/**
 * Yields the commits since `base` that touched the paths, newest first, in one or more lists. After a squash the clone
 * lacks `base`, and one list would take a walk through the whole history, where a caller mostly needs the newest few.
 */
export async function* commitsSince(
  code: WorktreeCode,
  base: string | null,
  paths: string[],
): AsyncGenerator<CommitDiff[], void> {
  if (base && (await hasCommit(code, base))) return yield commitsTouching(code, since(base), paths);
  let [from, steps] = ["HEAD", 0];
  for (; steps < SINGLE_STEPS; steps++) {
    const [commit] = await commitsTouching(code, [from], paths, 1);
    const [parent, another] = commit?.parentIds ?? [];
    // Behind a merge, only git can put the commits in order.
    if (another) break;
    if (commit) yield [commit];
    if (!parent) return;
    from = parent;
  }
  yield commitsTouching(code, [from], paths, MAX_COMMITS - steps);
}

/** Every name that a file has had on its way from one path to another. */
export async function pathsBetween(
  code: WorktreeCode,
  range: string[],
  from: string,
  to: string,
): Promise<string[]> {
  if (from === to) return [from];
  const output = await gitLog(code, ["--follow", "--name-only", "--format=", ...range], [to]);
  const paths = output.split("\0").map((path) => path.replace(/^\n/, ""));
  return [...new Set([from, to, ...paths])].filter(Boolean);
}

/** Follows renames commit by commit. One diff would miss a file that was renamed and later rewritten. */
export async function lastNameOf(code: WorktreeCode, range: string[], path: string): Promise<string> {
  const options = ["-M", "--diff-filter=R", "--name-status", "--format=", "--reverse"];
  const renames = (await gitLog(code, [...options, ...range], [])).matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g);
  return [...renames].reduce((now, [, from, to = ""]) => (from === now ? to : now), path);
}

export async function isAncestor({ git }: WorktreeCode, commit: string): Promise<boolean> {
  return (await git(["merge-base", commit, "HEAD"], { accept: [1, 128] })).startsWith(commit);
}

export const since = (base: string | null): string[] => (base ? ["HEAD", `^${base}`] : ["HEAD"]);
