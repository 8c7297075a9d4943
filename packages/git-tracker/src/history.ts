import { statSync } from "node:fs";
import { join } from "node:path";
import { type Git, type Location, type Project, redact } from "@lorepin/core-store";
import { currentBranch, ifExists, madeWhilePaused, memoize } from "@lorepin/core-store/internal";
import { gitLog, MAX_ENTRIES } from "./log.ts";
import { type ReflogEntry, readHeadLogs, readReflogs } from "./reflog.ts";
import { isLocal, readTips } from "./refs.ts";

/** A commit, with secrets redacted from its subject. */
export interface Commit {
  sha: string;
  subject: string;
  author: string;
  /** When it was written and when it was committed. */
  times: number[];
}

const FIELDS = { sha: "%H", subject: "%s", author: "%an", times: "%at %ct" };

/**
 * Lists the commits that `from` reaches and `not` does not, newest first: all, or those that change one of `paths`.
 * Revisions that do not exist are skipped.
 */
export async function listCommits(
  git: Git,
  range: { from: string[]; not?: string[]; limit: number; withoutAncestors?: boolean; paths?: string[] },
): Promise<Commit[]> {
  const revisions = [...range.from, ...(range.not ?? []).map((revision) => `^${revision}`)];
  const options = range.withoutAncestors ? ["--no-walk"] : [];
  const commits = await gitLog(git, {
    fields: FIELDS,
    revisions,
    options,
    paths: range.paths,
    limit: range.limit,
  });
  return commits.map(({ sha, subject, author, times }) => ({
    sha,
    subject: redact(subject),
    author,
    times: times.split(" ").map((seconds) => Number(seconds) * 1000),
  }));
}

/** Hides the subjects of commits that were made during a pause. The commits stay, since a gap would mislead. */
export function hidePausedSubjects({ store, events }: Project, commits: Commit[]): Commit[] {
  const wasPaused = madeWhilePaused(store);
  const isHidden = ({ sha, times }: Commit): boolean =>
    times.some((at) => wasPaused(at, 999)) && events.unknown([{ id: `commit:${sha}` }]).length > 0;
  return commits.map((commit) => (isHidden(commit) ? { ...commit, subject: "(made while paused)" } : commit));
}

/** Of some hashes, those that git has no commit for: pruned, or made in another clone or a submodule. */
export async function missingCommits(git: Git, shas: string[]): Promise<string[]> {
  const query = { fields: { sha: "%H" }, revisions: shas, options: ["--no-walk"], limit: shas.length };
  const found = await gitLog(git, query);
  return shas.filter((sha) => !found.some((commit) => commit.sha.startsWith(sha)));
}

/** The paths that differ between a commit and a later one, or `undefined` if git has since pruned that commit. */
export async function pathsChangedSince(
  git: Git,
  sha: string,
  until = "HEAD",
): Promise<string[] | undefined> {
  try {
    const output = await git(["diff-tree", "-r", "-z", "--name-only", sha, until, "--"]);
    return output.split("\0").filter(Boolean);
  } catch (error) {
    if ((await listCommits(git, { from: [sha], limit: 1 })).length > 0) throw error;
    return undefined;
  }
}

/** How `tipAt` learns a ref's reflog, oldest first, and its commit. */
export interface RefReader {
  logOf(ref: string): Promise<ReflogEntry[]>;
  tipOf(ref: string): Promise<string | undefined>;
}

/** Asks git about one ref at a time. */
const refReader = (git: Git): RefReader => ({
  logOf: (ref) => readReflogs(git, [ref], 2000),
  tipOf: async (ref) => (await listCommits(git, { from: [ref], limit: 1 }))[0]?.sha,
});

/** Reads all branches at once, for a caller that asks `tipAt` about many. It does not notice later changes. */
export async function readAllBranches(git: Git): Promise<RefReader> {
  const { logOf, tipOf } = refReader(git);
  const tips = await readTips(git);
  const entries = await readReflogs(git, [...tips.keys()].filter(isLocal));
  const logs = Map.groupBy(entries, ({ ref }) => ref);
  const isWhole = entries.length < MAX_ENTRIES;
  return {
    logOf: memoize(async (ref) => (isLocal(ref) && isWhole ? (logs.get(ref) ?? []) : logOf(ref))),
    tipOf: memoize(async (ref) => (isLocal(ref) ? tips.get(ref) : tipOf(ref))),
  };
}

/** Where a branch, or this worktree's HEAD, stood at a moment, as far as the reflog tells. Null before any commit. */
export async function tipAt(
  project: Project,
  branch: string | null,
  at: number,
  refs = refReader(project.git),
): Promise<string | null> {
  const { location } = project;
  const [folder, ref] =
    branch === null ? [location.gitDir, "HEAD"] : [location.commonDir, `refs/heads/${branch}`];
  const written = ifExists(() => statSync(join(folder, "logs", ref)))?.mtimeMs;
  // Entries are dated to the second, so one in the same second counts as later, unless the log file's date says
  // otherwise.
  const log = written !== undefined && written <= at ? [] : await refs.logOf(ref);
  const entry = log.findLast((it) => it.at + 1000 <= at) ?? log[0];
  const tip = entry?.sha ?? (await refs.tipOf(ref));
  // A deleted branch has no reflog any more, so fall back to HEAD's.
  return tip ?? (branch === null ? null : tipAt(project, null, at, refs));
}

/** Which branch a checkout was on at each moment, as far as its reflog tells. */
export async function branchTimeline(git: Git, checkout: Location): Promise<(at: number) => string | null> {
  const log = await readHeadLogs(git, [checkout]);
  const now = await currentBranch(checkout, git);
  return (at) => {
    const entry = log.findLast((it) => it.at <= at) ?? log[0];
    // During a rebase HEAD is detached, and the work is still that of the branch.
    return entry ? (entry.branch ?? log.findLast((it) => it.at <= at && it.branch)?.branch ?? null) : now;
  };
}
