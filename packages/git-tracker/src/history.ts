import { statSync } from "node:fs";
import { join } from "node:path";
import { type Git, ifExists, type Project } from "@lorepin/core-store";
import { gitLog } from "./log.ts";
import { readReflogs } from "./reflog.ts";

export interface Commit {
  sha: string;
  subject: string;
  author: string;
}

const FIELDS = { sha: "%H", subject: "%s", author: "%an" };

/** The commits that `from` reaches and `not` does not, newest first. Revisions that are gone are passed over. */
export function listCommits(
  git: Git,
  range: { from: string[]; not?: string[]; limit: number },
): Promise<Commit[]> {
  const revisions = [...range.from, ...(range.not ?? []).map((revision) => `^${revision}`)];
  return gitLog(git, { fields: FIELDS, revisions, limit: range.limit });
}

/** The paths that differ between a commit and HEAD, or `undefined` if git has since pruned that commit. */
export async function pathsChangedSince(git: Git, sha: string): Promise<string[] | undefined> {
  try {
    return (await git(["diff-tree", "-r", "-z", "--name-only", sha, "HEAD", "--"]))
      .split("\0")
      .filter(Boolean);
  } catch (error) {
    if ((await listCommits(git, { from: [sha], limit: 1 })).length > 0) throw error;
    return undefined;
  }
}

/** Where a branch, or this worktree's HEAD, stood at a moment, as far as its reflog tells. */
export async function tipAt(
  { git, location }: Project,
  branch: string | null,
  at: number,
): Promise<string | undefined> {
  const [folder, ref] =
    branch === null ? [location.gitDir, "HEAD"] : [location.commonDir, `refs/heads/${branch}`];
  // Entries count in seconds, so one of that very second is taken to be later, unless the log's file says otherwise.
  const written = ifExists(() => statSync(join(folder, "logs", ref)))?.mtimeMs;
  const isQuiet = written !== undefined && written <= at;
  const log = await readReflogs(git, [ref], isQuiet ? 1 : 2000);
  return (log.findLast((entry) => entry.at + 1000 <= at) ?? log[0])?.sha;
}
