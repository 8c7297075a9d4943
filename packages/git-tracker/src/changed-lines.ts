// The lines that uncommitted changes and stashes add and remove, by file.
import type { Git } from "@lorepin/core-store";
import { gitLog } from "./log.ts";

/** What one diff does to one file. */
export interface ChangedLines {
  path: string;
  added: string;
  removed: string;
}

const MAX_STASHES = 30;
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

/** A file that was deleted, is binary, or has a name that git must quote is left out. */
function parsePatch(patch: string): ChangedLines[] {
  return patch.split(/^diff --git /m).flatMap((part) => {
    const header = part.match(/^\+\+\+ ([^\t\n]+)/m);
    if (!header?.[1]) return [];
    const lines = part.slice(header.index).split("\n").slice(1);
    const side = (sign: string): string =>
      lines.flatMap((it) => (it[0] === sign ? it.slice(1) : [])).join("\n");
    return { path: header[1], added: side("+"), removed: side("-") };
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
