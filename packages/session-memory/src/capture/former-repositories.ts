// A transcript names only its folder, and that folder may have held another repository at the time.

import type { TranscriptStats } from "@lorepin/clients/internal";
import type { Location, Project } from "@lorepin/core-store";
import {
  describeClone,
  folderCreatedAt,
  isWithin,
  listWorktrees,
  projectId,
  realPath,
  relationOf,
  snapshotFolders,
} from "@lorepin/core-store/internal";

/** A folder at or below one of the project's checkouts that was another repository's until some time. */
interface FormerCheckout {
  folder: string;
  until: number;
}

/** Returns the folders of this project that once held another repository, going by that one's snapshots. */
export async function formerCheckouts({ store, location, git, env }: Project): Promise<FormerCheckout[]> {
  const own = listWorktrees(location);
  const around = (folder: string): Location | undefined => own.find(({ root }) => isWithin(root, folder));
  const others = snapshotFolders(env).filter(
    ({ id, checkouts }) => id !== projectId(store) && [...checkouts.keys()].some(around),
  );
  if (others.length === 0) return [];
  const clone = await describeClone(location, git);
  return others
    .filter((other) => relationOf(other, clone) !== "same")
    .flatMap(({ checkouts }) => [...checkouts])
    .flatMap(([folder, seenAt]) => {
      const exact = own.find(({ root }) => root === folder);
      // The other one may have been used for some time after Lorepin last saw it, but not once ours was made.
      return around(folder)
        ? { folder, until: Math.max(seenAt, exact ? folderCreatedAt(exact.gitDir) : 0) }
        : [];
    });
}

/** Whether a conversation that began in `cwd`, in that checkout, and was last written to at `at` was another repository's. */
const wasElsewhere = (former: FormerCheckout[], { root }: Location, cwd: string, at: number): boolean =>
  former.some(
    ({ folder, until }) => at <= until && isWithin(root, folder) && isWithin(folder, realPath(cwd)),
  );

/**
 * Returns a test of whether a transcript last changed before both the checkout's folder and its first commit were
 * made. Such a transcript is another repository's, even one that Lorepin never saw. Neither date is enough alone: a
 * new clone has old commits, and an old folder may get its repository late.
 */
function predatesCheckout({ git }: Project): (checkout: Location, changedAt: number) => Promise<boolean> {
  let firstCommitAt: Promise<number> | undefined;
  return async ({ root }, changedAt) => {
    if (changedAt >= folderCreatedAt(root)) return false;
    firstCommitAt ??= git(["rev-list", "--max-parents=0", "--timestamp", "--all"]).then((roots) =>
      Math.min(...(roots.match(/^\d+/gm) ?? []).map((seconds) => Number(seconds) * 1000 + 999)),
    );
    return changedAt < (await firstCommitAt);
  };
}

/** Whether a conversation in `cwd`, whose transcript has these dates, was about an earlier repository in that place. */
export type FormerRepositoryTest = (
  checkout: Location,
  cwd: string,
  transcript: TranscriptStats,
) => Promise<boolean>;

export function formerRepositoryTest(project: Project): FormerRepositoryTest {
  let former: Promise<FormerCheckout[]> | undefined;
  const predates = predatesCheckout(project);
  return async (checkout, cwd, { mtimeMs, ctimeMs }) => {
    former ??= formerCheckouts(project);
    return wasElsewhere(await former, checkout, cwd, mtimeMs) || predates(checkout, ctimeMs);
  };
}
