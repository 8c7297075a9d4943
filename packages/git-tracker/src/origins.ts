import type { Store } from "@lorepin/core-store";
import { TRUNKS } from "./branches.ts";
import { asBranch, type ReflogEntry, renamedFrom, switchOf } from "./reflog.ts";
import { branchOf, isLocal, type RefTips } from "./refs.ts";
import { gitSchema } from "./schema.ts";

/** Where a branch came from. Git does not record that, so it is worked out from the reflog before that expires. */
export interface BranchOrigin {
  /** The branch it was cut from, or its former name. */
  parent: string | null;
  at: number;
  renamed: boolean;
  /** An earlier branch of this name was deleted or overwritten. */
  reused: boolean;
}

/** For a branch created from "HEAD" or a hash: the branch that a worktree had checked out at that commit. */
function checkedOutAt(created: ReflogEntry, headLogs: ReflogEntry[]): string | undefined {
  const there = headLogs.filter((entry) => entry.sha === created.sha);
  const arrival = there.find(
    (entry) => switchOf(entry)?.to === created.branch && entry.stamp === created.stamp,
  );
  if (arrival) return switchOf(arrival)?.from;
  const earlier = there.filter(
    (entry) => entry.at <= created.at && entry.branch && entry.branch !== created.branch,
  );
  // An entry with no action is from adding another worktree at the same commit, which says nothing about this branch.
  const added = new Set(there.filter((entry) => entry.action === "").map((entry) => entry.ref));
  const likely = earlier.filter((entry) => !added.has(entry.ref));
  const candidates = (likely.length > 0 ? likely : earlier).toSorted((a, b) => a.at - b.at);
  return (candidates.findLast((entry) => entry.at < created.at) ?? candidates[0])?.branch ?? undefined;
}

/** A reflog entry that put a branch under its name, or moved it there from elsewhere. */
export interface BranchStart {
  branch: string;
  kind: "created" | "reset" | "renamed";
  parent: string | null;
  /** What it started from: another branch, a bare commit, or itself, as its copy on a remote or under another name. */
  source: "branch" | "commit" | "itself";
  entry: ReflogEntry;
  /** Nothing follows it in the log. */
  isLast: boolean;
  /** Whether a branch of that name was checked out in this clone before. */
  wasCheckedOut(): boolean;
}

function sourceOf(
  entry: ReflogEntry,
  start: string,
  headLogs: ReflogEntry[],
  tips: RefTips,
): Pick<BranchStart, "parent" | "source"> {
  const named = [start, `refs/heads/${start}`, `refs/remotes/${start}`].find((ref) => tips.has(ref));
  const parent = named ? branchOf(named) : asBranch(checkedOutAt(entry, headLogs) ?? "") || null;
  const isOwnRemote = (ref: string): boolean => !isLocal(ref) && branchOf(ref) === entry.branch;
  // The remote's branch may have been pruned by now.
  const isFromOwnRemote = !named && isOwnRemote(start.replace(/^(?:refs\/remotes\/)?/, "refs/remotes/"));
  if (parent === entry.branch || isFromOwnRemote) return { parent: null, source: "itself" };
  const isAtTrunk = TRUNKS.some((it) => tips.get(`refs/heads/${it}`) === entry.sha);
  if (named || isAtTrunk || (start === "HEAD" && parent)) return { parent, source: "branch" };
  const isAtRemote = [...tips].some(([ref, sha]) => sha === entry.sha && isOwnRemote(ref));
  return { parent, source: isAtRemote ? "itself" : "commit" };
}

function startsIn(ref: string, log: ReflogEntry[], headLogs: ReflogEntry[], tips: RefTips): BranchStart[] {
  const starts: BranchStart[] = [];
  let branch = branchOf(ref);
  for (const entry of log.toReversed()) {
    const former = renamedFrom(entry);
    const original = entry.action.match(/^Branch: copied (\S+) to /i)?.[1];
    const [, verb, start = original] = entry.action.match(/^branch: (Created from|Reset to) (.+)/) ?? [];
    const from = former
      ? { parent: former, source: "branch" as const }
      : start && sourceOf({ ...entry, branch }, start, headLogs, tips);
    // A former name that is in use again belongs to another branch now.
    if (from && former !== branch && (branch === branchOf(ref) || !tips.has(`refs/heads/${branch}`))) {
      const kind = former ? "renamed" : verb === "Reset to" ? "reset" : "created";
      const name = branch;
      const wasCheckedOut = (): boolean =>
        headLogs.some((it) => it.stamp <= entry.stamp && switchOf(it)?.from === name);
      starts.unshift({ ...from, branch, kind, entry, isLast: entry === log.at(-1), wasCheckedOut });
    }
    if (former && former !== branch)
      for (const later of starts)
        if (later.kind === "renamed" && later.branch === former) later.source = "itself";
    // The entries before a copy was made belong to the original branch.
    if (original) break;
    branch = former ?? branch;
  }
  return starts;
}

/** The starts in each local branch's reflog, oldest first. A renamed branch has some for each name it has had. */
export function findStarts(refLogs: ReflogEntry[], headLogs: ReflogEntry[], tips: RefTips): BranchStart[][] {
  const local = refLogs.filter((entry) => isLocal(entry.ref));
  return [...Map.groupBy(local, (entry) => entry.ref)].map(([ref, log]) =>
    startsIn(ref, log, headLogs, tips),
  );
}

/** When a branch began, if an earlier one had its name. State from before that time belongs to the earlier one. */
export function reusedAt(store: Store, branch: string | null): number | undefined {
  const origin = branch === null ? undefined : branchOrigin(store, branch);
  return origin?.reused ? origin.at : undefined;
}

/** Returns where a branch came from, if that is known. */
export function branchOrigin(store: Store, branch: string): BranchOrigin | undefined {
  store.use(gitSchema);
  type OriginRow = { parent: string | null; at: number; renamed: number; reused: number };
  const row = store.get<OriginRow>(
    "SELECT parent, at, renamed, reused FROM git_origins WHERE branch = ?",
    branch,
  );
  return row && { ...row, renamed: row.renamed === 1, reused: row.reused === 1 };
}
