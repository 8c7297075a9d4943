import type { Git, Location } from "@lorepin/core-store";
import { CLOCK_SLACK_MS, currentBranch, earliestTrueTime } from "@lorepin/core-store/internal";
import { gitLog, MAX_ENTRIES } from "./log.ts";
import { branchOf } from "./refs.ts";

export interface ReflogEntry {
  ref: string;
  sha: string;
  /** `stamp` is the time that git wrote. `at` is the same, but corrected if it is in the future. */
  stamp: number;
  at: number;
  /** What git noted, such as "commit (amend): Fix rounding". */
  action: string;
  subject: string;
  author: string;
  authoredAt: string;
  /** The branch that the entry left checked out, or that its ref names. */
  branch: string | null;
}

const FIELDS = { selector: "%gD", sha: "%H", action: "%gs", subject: "%s", author: "%an", authoredAt: "%at" };

/** Dates an entry from the future between its neighbours, since a log's order is right whatever the clock said. */
function correctTimes(log: ReflogEntry[], now: number): void {
  const isFuture = ({ stamp }: ReflogEntry): boolean => stamp > now + CLOCK_SLACK_MS;
  let latest = now;
  for (const entry of log.toReversed()) {
    if (isFuture(entry)) entry.at = Math.min(latest, earliestTrueTime(entry.stamp, now));
    latest = entry.at;
  }
  for (const [index, entry] of log.entries())
    if (isFuture(entry)) entry.at = Math.max(entry.at, log[index - 1]?.at ?? 0);
}

/** The refs' reflogs, merged, oldest first. */
export async function readReflogs(git: Git, refs: string[], limit = MAX_ENTRIES): Promise<ReflogEntry[]> {
  const options = ["--walk-reflogs", "--date=unix"];
  const rows = await gitLog(git, { fields: FIELDS, revisions: refs, options, limit });
  const entries = rows.reverse().map(({ selector, ...row }) => {
    const [, ref = "", seconds] = selector.match(/^(.*)@\{(\d+)\}$/) ?? [];
    const stamp = Number(seconds) * 1000;
    return { ...row, ref, stamp, at: stamp, branch: branchOf(ref) };
  });
  for (const log of Map.groupBy(entries, ({ ref }) => ref).values()) correctTimes(log, Date.now());
  return entries;
}

export function switchOf(entry: ReflogEntry): { from: string; to: string } | undefined {
  const [, from, to] = entry.action.match(/^checkout: moving from (\S+) to (.+)/) ?? [];
  return from && to ? { from, to } : undefined;
}

export const renamedFrom = (entry: ReflogEntry): string | undefined =>
  entry.action.match(/^Branch: renamed refs\/heads\/(\S+) to /i)?.[1];

export const isPush = (entry: ReflogEntry): boolean => entry.action === "update by push";

/** Returns null for a full hash, which is how git records a detached HEAD. */
export const asBranch = (name: string): string | null => (/^[0-9a-f]{40,64}$/.test(name) ? null : name);

/** A HEAD reflog does not name branches, so they are worked out backwards from the one checked out now. */
function nameBranches(entries: ReflogEntry[], current: string | null): void {
  const arrivedAt = (entry: ReflogEntry): string | undefined =>
    switchOf(entry)?.to ?? entry.action.match(/\(finish\): returning to refs\/heads\/(.+)/)?.[1];
  let branch = current;
  for (const [index, entry] of [...entries.entries()].reverse()) {
    entry.branch = branch;
    // `git rebase main other` leaves a branch without naming it, so only the arrival before tells which it was.
    const arrival = /\(start\): /.test(entry.action)
      ? entries.findLast((it, at) => at < index && arrivedAt(it))
      : undefined;
    const before = switchOf(entry)?.from ?? renamedFrom(entry) ?? (arrival && arrivedAt(arrival));
    if (before) branch = asBranch(before);
  }
}

/** The HEAD reflog of each worktree, in turn. */
export async function readHeadLogs(git: Git, worktrees: Location[]): Promise<ReflogEntry[]> {
  const refOf = ({ worktree }: Location): string =>
    worktree ? `worktrees/${worktree}/HEAD` : "main-worktree/HEAD";
  const logs = Map.groupBy(await readReflogs(git, worktrees.map(refOf)), (entry) => entry.ref);
  for (const location of worktrees) {
    nameBranches(logs.get(refOf(location)) ?? [], await currentBranch(location, git));
  }
  return [...logs.values()].flat();
}
