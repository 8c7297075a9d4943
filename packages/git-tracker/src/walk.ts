import type { Git } from "@lorepin/core-store";
import { gitLog, MAX_ENTRIES } from "./log.ts";
import { isPush, type ReflogEntry } from "./reflog.ts";
import { commitFields, type GitEvent, toEvent } from "./reflog-events.ts";
import { branchOf, isLocal, type RefTips } from "./refs.ts";

const FIELDS = {
  sha: "%H",
  from: "%S",
  at: "%ct",
  parents: "%P",
  subject: "%s",
  author: "%an",
  authoredAt: "%at",
};

interface RefChanges {
  seen: RefTips;
  moved: RefTips;
  /** The HEAD logs, and the reflogs of the refs that moved. */
  entries: ReflogEntry[];
}

/** The reflog entries of each remote ref since it was last seen. */
function remoteUpdates({ seen, entries }: RefChanges): ReflogEntry[] {
  const remote = entries.filter((entry) => entry.ref.startsWith("refs/remotes/"));
  return [...Map.groupBy(remote, (entry) => entry.ref)].flatMap(([ref, log]) =>
    log.slice(log.findLastIndex((entry) => entry.sha === seen.get(ref)) + 1),
  );
}

/** The ranges of the user's new commits. Fetched ones are other people's, unless they were pushed from here first. */
function ranges(change: RefChanges): { from: Map<string, string>; not: string[] }[] {
  const updates = remoteUpdates(change);
  const pushes = updates.filter(isPush);
  const firstPush = Math.min(...pushes.map((entry) => entry.at));
  const fetchedEarlier = updates.filter((entry) => !isPush(entry) && entry.at <= firstPush);
  const fetchedHere = change.entries.filter(
    ({ ref, action }) => isLocal(ref) && /^(?:fetch|pull.*?: Fast-forward)/.test(action),
  );
  const { local = [], remote = [] } = Object.groupBy(change.moved, ([ref]) =>
    isLocal(ref) ? "local" : "remote",
  );
  return [
    {
      from: new Map(local.map(([ref, sha]) => [sha, ref])),
      not: [...remote.map(([, sha]) => sha), ...fetchedHere.map(({ sha }) => sha)],
    },
    {
      from: new Map(pushes.map(({ sha, ref }) => [sha, ref])),
      not: fetchedEarlier.map((entry) => entry.sha),
    },
  ];
}

/**
 * Finds commits that no reflog has, by walking from the current tips back to the ones last seen. Removing a worktree or
 * deleting a branch deletes its reflog.
 */
export async function eventsFromHistory(git: Git, change: RefChanges): Promise<GitEvent[]> {
  // A rebased copy keeps its author's time and its subject, and is no new commit.
  const identity = (commit: { authoredAt: string; subject: string }): string =>
    `${commit.authoredAt} ${commit.subject}`;
  const made = change.entries.filter((entry) =>
    /^(?:commit|cherry-pick|revert|am|rebase|pull)\b/.test(entry.action),
  );
  const logged = new Set(made.map(identity));

  const walks = ranges(change).map(async ({ from, not }) => {
    const revisions = [...from.keys(), ...[...change.seen.values(), ...not].map((sha) => `^${sha}`)];
    const query = { fields: FIELDS, revisions, options: ["--source"], limit: MAX_ENTRIES };
    return (await gitLog(git, query))
      .filter((commit) => !logged.has(identity(commit)))
      .reverse()
      .map((commit) => {
        const fields = commitFields(commit.parents.includes(" ") ? "merge" : "commit", commit);
        const [ref, stamp] = [from.get(commit.from), Number(commit.at) * 1000];
        const branch = ref ? branchOf(ref) : null;
        return toEvent(fields, { sha: commit.sha, stamp, at: Math.min(stamp, Date.now()), branch });
      });
  });
  return (await Promise.all(walks)).flat();
}
