// The lines that uncommitted changes, stashes and commits add and remove, by file.
import type { Git } from "@lorepin/core-store";
import { TRUNKS } from "./branches.ts";
import { gitLog } from "./log.ts";
import { branchOf } from "./refs.ts";

/** What one diff does to one file. */
export interface ChangedLines {
  path: string;
  kind: "added" | "deleted" | "modified";
  added: string;
  removed: string;
  /** In some place it removes more lines than it adds. */
  shortens: boolean;
}

/** What one commit does to some files. */
export interface CommitLines {
  sha: string;
  /** When it was committed, to the second. */
  at: number;
  /** One of the branches that have it. */
  branch: string;
  isRevert: boolean;
  changes: ChangedLines[];
}

const MAX_STASHES = 30;
const MAX_COMMITS = 500;
const TRUNK_REFS = TRUNKS.flatMap((name) => [`refs/heads/${name}`, `--glob=refs/remotes/*/${name}`]);
const PLAIN_PATHS = ["--literal-pathspecs", "-c", "core.quotePath=false"];
const PLAIN_PATCH = [
  "-p",
  "-U0",
  "--no-prefix",
  "--no-renames",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
];

/** A file that is binary or empty, or has a name that git must quote, is left out. */
function parsePatch(patch: string): ChangedLines[] {
  return patch.split(/^diff --git /m).flatMap((part): ChangedLines[] => {
    const header = part.match(/^--- ([^\t\n]+)\t?\n\+\+\+ ([^\t\n]+)/m);
    const [, before, after] = header ?? [];
    if (!header || !before || !after) return [];
    const lines = part.slice(header.index).split("\n").slice(2);
    const side = (sign: string): string =>
      lines.flatMap((it) => (it[0] === sign ? it.slice(1) : [])).join("\n");
    const kind = before === "/dev/null" ? "added" : after === "/dev/null" ? "deleted" : "modified";
    const hunks = [...part.matchAll(/^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/gm)];
    const shortens = hunks.some(([, removed = 1, added = 1]) => Number(removed) > Number(added));
    return [
      { path: kind === "deleted" ? before : after, kind, added: side("+"), removed: side("-"), shortens },
    ];
  });
}

/** How tracked files differ from HEAD, staged or not. */
export const uncommittedLines = async (git: Git, paths: string[]): Promise<ChangedLines[]> =>
  parsePatch(await git([...PLAIN_PATHS, "diff-index", ...PLAIN_PATCH, "HEAD", "--", ...paths]));

/** What the latest stashes hold of some files. A file comes once for each stash that has it. */
export async function stashedLines(git: Git, paths: string[]): Promise<ChangedLines[]> {
  const query = {
    fields: { sha: "%H", parents: "%P" },
    revisions: ["refs/stash"],
    options: ["--walk-reflogs"],
  };
  const stashes = await gitLog(git, { ...query, limit: MAX_STASHES });
  if (stashes.length === 0) return [];
  // A stash's third parent, which has no parent itself, holds its untracked files.
  const pairs = stashes.flatMap(({ sha, parents }) => {
    const [base, , untracked] = parents.split(" ");
    return [`${sha} ${base}\n`, ...(untracked ? [`${untracked}\n`] : [])];
  });
  const diff = ["diff-tree", "--stdin", "--root", "-r", ...PLAIN_PATCH, "--", ...paths];
  return parsePatch(await git([...PLAIN_PATHS, ...diff], { input: pairs.join("") }));
}

/**
 * What the latest commits since a time do to some files, newest first. `among` chooses the commits: those of the trunks,
 * here or on a remote; those of the local branches that no trunk has; or those with the given hashes.
 */
export async function committedLines(
  git: Git,
  { among, since, paths }: { among: "trunks" | "other branches" | string[]; since: number; paths: string[] },
): Promise<CommitLines[]> {
  if (among.length === 0) return [];
  const ofBranches = among === "trunks" ? TRUNK_REFS : ["--branches", "--not", ...TRUNK_REFS];
  const revisions = Array.isArray(among) ? ["--no-walk", ...among] : ofBranches;
  const limits = [`--max-count=${MAX_COMMITS}`, `--since=${new Date(since).toISOString()}`];
  const output = await git([
    ...PLAIN_PATHS,
    ...["-c", "log.follow=false", "log", "--root", "--ignore-missing", "--format=%x00%H %ct %S %s"],
    ...[...PLAIN_PATCH, ...limits, ...revisions, "--", ...paths],
  ]);
  return output
    .split(/^\0/m)
    .slice(1)
    .map((part) => {
      const [sha = "", seconds, source = "", verb = ""] = part.split(/[ \n]/, 4);
      const at = Number(seconds) * 1000;
      return {
        sha,
        at,
        branch: branchOf(source),
        isRevert: /^revert\b/i.test(verb),
        changes: parsePatch(part),
      };
    });
}
