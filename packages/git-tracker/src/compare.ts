import { join } from "node:path";
import type { Git, Project } from "@lorepin/core-store";
import { fileStamp } from "@lorepin/core-store/internal";
import {
  type Commit,
  hidePausedSubjects,
  listCommits,
  missingCommits,
  pathsChangedSince,
} from "./history.ts";
import { gitSchema } from "./schema.ts";
import { workingState } from "./working-state.ts";

/** The most commits that a comparison lists. */
export const MAX_COMPARED_COMMITS = 50;
const MAX_PATHS = 200;

/** The commits and files of some earlier work. */
export interface EarlierWork {
  /** The commit it ended at, or null if there was none yet. */
  base: string | null;
  commits: string[];
  paths: string[];
}

/** What has happened in a checkout since some earlier work. */
export interface CheckoutComparison {
  /** Commits since the base, newest first. */
  commits: Commit[];
  /** Of the given paths, those that the commits changed, and those that differ from HEAD now. */
  committed: string[];
  uncommitted: string[];
  /** The first of the other paths that the commits changed, and how many there are. */
  otherPaths: string[];
  otherPathCount: number;
  /** Of the given commits, those that HEAD does not reach. */
  unreachable: string[];
  /** Of the given commits, those that git does not have at all. */
  missing: string[];
}

async function movesSince(git: Git, base: string | null): Promise<{ commits: Commit[]; paths: string[] }> {
  const [commits, paths] = await Promise.all([
    listCommits(git, { from: ["HEAD"], not: base ? [base] : [], limit: MAX_COMPARED_COMMITS }),
    base ? pathsChangedSince(git, base) : [],
  ]);
  // If git has pruned the base, all of history would look new.
  return paths ? { commits, paths } : { commits: [], paths: [] };
}

async function askGit(
  project: Project,
  { base, commits, paths }: EarlierWork,
  head?: string,
): Promise<CheckoutComparison> {
  const { git } = project;
  const [state, moves, lost, missing] = await Promise.all([
    paths.length > 0 ? workingState(git, paths) : undefined,
    base === head ? { commits: [], paths: [] } : movesSince(git, base),
    listCommits(git, { from: commits, not: ["HEAD"], limit: 200 }),
    missingCommits(git, commits),
  ]);
  const others = moves.paths.filter((path) => !paths.includes(path));
  return {
    commits: hidePausedSubjects(project, moves.commits),
    committed: moves.paths.filter((path) => paths.includes(path)),
    uncommitted: state?.changes.map(({ path }) => path) ?? [],
    otherPaths: others.slice(0, MAX_PATHS),
    otherPathCount: others.length,
    missing,
    unreachable: commits.filter((sha) => lost.some((commit) => commit.sha.startsWith(sha))),
  };
}

/**
 * How the checkout differs from earlier work. Git is asked about that work's own paths only, since a full status
 * of a large repository would cost more than all the rest of a hook. Given `head`, the answer is cached, and git is
 * not asked again until HEAD, the index or one of those files changes.
 */
export async function compareCheckout(
  project: Project,
  earlier: EarlierWork,
  head?: string,
): Promise<CheckoutComparison> {
  const { store, location } = project;
  if (head === undefined) return askGit(project, earlier);
  const files = [...earlier.paths, ".gitignore"].map((path) => join(location.root, path));
  const stamps = [...files, join(location.gitDir, "index")].map(fileStamp);
  const question = JSON.stringify([head, earlier, stamps]);
  store.use(gitSchema);
  const sql = "SELECT answer FROM git_comparisons WHERE worktree = ? AND question = ?";
  const cached = store.get<{ answer: string }>(sql, location.worktree, question);
  if (cached) return JSON.parse(cached.answer);
  const answer = await askGit(project, earlier, head);
  const insert = "INSERT OR REPLACE INTO git_comparisons VALUES (?, ?, ?)";
  store.run(insert, location.worktree, question, JSON.stringify(answer));
  return answer;
}
