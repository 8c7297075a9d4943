import type { Context, Project, Store } from "@lorepin/core-store";
import { currentPause, listWorktrees, madeWhilePaused } from "@lorepin/core-store/internal";
import { branchesWithState } from "@lorepin/project-state/internal";
import { refsFingerprint } from "./fingerprint.ts";
import { applyStarts, recordDeletedBranch } from "./lifetimes.ts";
import { findStarts } from "./origins.ts";
import { readHeadLogs, readReflogs } from "./reflog.ts";
import { reflogEvents } from "./reflog-events.ts";
import { branchOf, isLocal, type RefTips, readTips } from "./refs.ts";
import { gitSchema } from "./schema.ts";
import { eventsFromHistory } from "./walk.ts";

function seenTips(store: Store): RefTips {
  const rows = store.all<{ ref: string; sha: string }>("SELECT ref, sha FROM git_tips");
  return new Map(rows.map(({ ref, sha }) => [ref, sha]));
}

/**
 * Turns what git did since the last call into events, each once, whichever terminal or worktree it happened in. What it
 * did during a pause is skipped. When no ref has moved this costs a few `stat` calls and starts no process.
 */
export async function trackGit(project: Project): Promise<void> {
  const { location, store, events, git } = project;
  store.use(gitSchema);
  const fingerprint = refsFingerprint(location.commonDir);
  const last = store.get<{ fingerprint: string }>("SELECT fingerprint FROM git_seen");
  if (last?.fingerprint === fingerprint || currentPause(store)) return;

  const seen = seenTips(store);
  // Read the tips first. A commit that is made meanwhile is then in a reflog, or is found by the next call.
  const tips = await readTips(git);
  const moved = new Map([...tips].filter(([ref, sha]) => seen.get(ref) !== sha));
  const headLogs = await readHeadLogs(git, listWorktrees(location));
  // A branch that was deleted and made again may have the very same tip.
  const checkedOut = [...Map.groupBy(headLogs, ({ ref }) => ref).values()].map((log) => log.at(-1)?.branch);
  const inUse = [...checkedOut, ...branchesWithState(store)].map((branch) => `refs/heads/${branch}`);
  const refLogs = await readReflogs(git, [
    ...new Set([...moved.keys(), ...inUse.filter((ref) => tips.has(ref))]),
  ]);
  const entries = [...headLogs, ...refLogs];
  // A new entry that a fast clock dated must have happened after the last logged event.
  const lastEventAt = Date.parse(events.list({ limit: 1 })[0]?.at ?? "") || 0;
  for (const entry of entries)
    if (entry.at !== entry.stamp) entry.at = Math.max(entry.at, Math.min(lastEventAt, Date.now()));
  // The first time there is no tip to stop at, and a project's whole history is not its user's activity.
  const walked = last ? await eventsFromHistory(git, { seen, moved, entries }) : [];
  const logged = reflogEvents(entries);
  const ids = new Set(logged.map((event) => event.id));
  const found = [...walked.filter((event) => !ids.has(event.id)), ...logged].sort((a, b) => a.at - b.at);
  const starts = findStarts(refLogs, headLogs, tips);

  store.transaction(() => {
    const wasPaused = madeWhilePaused(store);
    for (const event of events.unknown(found)) if (!wasPaused(event.stamp, 999)) events.append(event);
    applyStarts(project, starts, seen);
    for (const ref of [...seen.keys()].filter((it) => !tips.has(it))) {
      store.run("DELETE FROM git_tips WHERE ref = ?", ref);
      // A renamed branch's todos have followed it by now.
      if (isLocal(ref)) recordDeletedBranch(store, branchOf(ref));
    }
    for (const [ref, sha] of moved) store.run("INSERT OR REPLACE INTO git_tips VALUES (?, ?)", ref, sha);
    store.run("INSERT OR REPLACE INTO git_seen VALUES (1, ?)", fingerprint);
  });
}

/** A branch's commit as of the last `trackGit`, without starting git. */
export function trackedTip(store: Store, branch: string): string | undefined {
  store.use(gitSchema);
  return store.get<{ sha: string }>("SELECT sha FROM git_tips WHERE ref = ?", `refs/heads/${branch}`)?.sha;
}

/** The commits of the remotes' branches as of the last `trackGit`. */
export function trackedRemoteTips(store: Store): string[] {
  store.use(gitSchema);
  return store
    .all<{ sha: string }>("SELECT sha FROM git_tips WHERE ref GLOB 'refs/remotes/*'")
    .map(({ sha }) => sha);
}

/** Returns the times of the reflog entries that have no event. */
export async function untrackedTimes({ location, events, git }: Project): Promise<number[]> {
  const headLogs = await readHeadLogs(git, listWorktrees(location));
  const refLogs = await readReflogs(git, [...(await readTips(git)).keys()]);
  return events.unknown(reflogEvents([...headLogs, ...refLogs])).map(({ stamp }) => stamp);
}

export const catchUpWithGit = ({ project }: Context): Promise<void> => trackGit(project());
