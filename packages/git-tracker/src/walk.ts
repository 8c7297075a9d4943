import type { Git } from "@lorepin/core-store";
import { gitLog, MAX_ENTRIES } from "./log.ts";
import { isPush, type ReflogEntry } from "./reflog.ts";
import { commitMeaning, type GitEvent, toEvent } from "./reflog-events.ts";
import { branchOf, isLocal, type Tips } from "./refs.ts";

const FIELDS = {
  sha: "%H",
  from: "%S",
  at: "%ct",
  parents: "%P",
  subject: "%s",
  author: "%an",
  authoredAt: "%at",
};

interface Change {
  seen: Tips;
  moved: Tips;
  /** The HEAD logs, and the reflogs of the refs that moved. */
  entries: ReflogEntry[];
}

/** What each remote ref did since it was last seen. */
function remoteUpdates({ seen, entries }: Change): ReflogEntry[] {
  const remote = entries.filter((entry) => entry.ref.startsWith("refs/remotes/"));
  return [...Map.groupBy(remote, (entry) => entry.ref)].flatMap(([ref, log]) =>
    log.slice(log.findLastIndex((entry) => entry.sha === seen.get(ref)) + 1),
  );
}

/** Commits that arrived by fetch are other people's; those that left by push are ours, even if fetched back. */
function ranges(change: Change): { from: Map<string, string>; not: string[] }[] {
  const updates = remoteUpdates(change);
  const pushes = updates.filter(isPush);
  const firstPush = Math.min(...pushes.map((entry) => entry.at));
  const fetchedEarlier = updates.filter((entry) => !isPush(entry) && entry.at <= firstPush);
  const fetchedHere = change.entries.filter(
    ({ ref, action }) => isLocal(ref) && /^(?:fetch|pull.*?: Fast-forward)/.test(action),
  );
  const [local, remote] = [true, false].map((wanted) =>
    [...change.moved].filter(([ref]) => isLocal(ref) === wanted),
  );
  return [
    {
      from: new Map(local?.map(([ref, sha]) => [sha, ref])),
      not: [...(remote?.map(([, sha]) => sha) ?? []), ...fetchedHere.map(({ sha }) => sha)],
    },
    {
      from: new Map(pushes.map(({ sha, ref }) => [sha, ref])),
      not: fetchedEarlier.map((entry) => entry.sha),
    },
  ];
}

/**
 * A removed worktree and a deleted branch take their reflogs along. Their commits are found by walking from
 * today's tips back to the ones last seen.
 */
export async function walkedEvents(git: Git, change: Change): Promise<GitEvent[]> {
  // A rebased copy keeps its author's time and its subject, and is no new commit.
  const identity = (commit: { authoredAt: string; subject: string }): string =>
    `${commit.authoredAt} ${commit.subject}`;
  const made = change.entries.filter((entry) =>
    /^(?:commit|cherry-pick|revert|am|rebase|pull)\b/.test(entry.action),
  );
  const logged = new Set(made.map(identity));

  const walks = ranges(change).map(async ({ from, not }) => {
    const revisions = [...from.keys(), ...[...change.seen.values(), ...not].map((sha) => `^${sha}`)];
    const commits = await gitLog(git, {
      fields: FIELDS,
      revisions,
      options: ["--source"],
      limit: MAX_ENTRIES,
    });
    return commits
      .filter((commit) => !logged.has(identity(commit)))
      .reverse()
      .map((commit) => {
        const meaning = commitMeaning(commit.parents.includes(" ") ? "merge" : "commit", commit);
        const ref = from.get(commit.from);
        const stamp = Number(commit.at) * 1000;
        return toEvent(meaning, {
          sha: commit.sha,
          stamp,
          at: Math.min(stamp, Date.now()),
          branch: ref ? branchOf(ref) : null,
        });
      });
  });
  return (await Promise.all(walks)).flat();
}
