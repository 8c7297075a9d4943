import { dropOldFocus, followRename, type Store } from "@lorepin/core-store";
import { type ReflogEntry, renamedFrom, switchOf } from "./reflog.ts";
import { branchOf, isLocal, type Tips } from "./refs.ts";
import { gitSchema } from "./schema.ts";

/** Where a branch came from. Git does not record it; it is worked out while the reflog still tells. */
export interface BranchOrigin {
  /** The branch it was cut from, or its former name. */
  parent: string | null;
  at: number;
  renamed: boolean;
  /** An earlier branch of this name was deleted. */
  reused: boolean;
}

/** For a branch created from "HEAD" or a hash: the branch that a worktree had checked out at that commit. */
function checkedOutAt(created: ReflogEntry, headLogs: ReflogEntry[]): string | undefined {
  const there = headLogs.filter((entry) => entry.sha === created.sha);
  const arrival = there.find((entry) => switchOf(entry)?.to === created.branch && entry.at === created.at);
  if (arrival) return switchOf(arrival)?.from;
  const earlier = there.filter(
    (entry) => entry.at <= created.at && entry.branch && entry.branch !== created.branch,
  );
  // An entry with no action is another worktree being added at the same commit, which says nothing of this one.
  const added = new Set(there.filter((entry) => entry.action === "").map((entry) => entry.ref));
  const likely = earlier.filter((entry) => !added.has(entry.ref));
  const candidates = (likely.length > 0 ? likely : earlier).toSorted((a, b) => a.at - b.at);
  return (candidates.findLast((entry) => entry.at < created.at) ?? candidates[0])?.branch ?? undefined;
}

function parentOf(created: ReflogEntry, start: string, headLogs: ReflogEntry[], tips: Tips): string | null {
  const named = [start, `refs/heads/${start}`, `refs/remotes/${start}`].find((ref) => tips.has(ref));
  const parent = named ? branchOf(named) : checkedOutAt(created, headLogs);
  return parent && parent !== created.branch ? parent : null;
}

type Found = Omit<BranchOrigin, "reused">;

/** Origins by branch. A renamed branch gives one for each name it has had. */
export function findOrigins(refLogs: ReflogEntry[], headLogs: ReflogEntry[], tips: Tips): Map<string, Found> {
  const origins = new Map<string, Found>();
  const local = refLogs.filter((entry) => isLocal(entry.ref));
  for (const [ref, log] of Map.groupBy(local, (entry) => entry.ref)) {
    let branch = branchOf(ref);
    for (const entry of log.toReversed()) {
      const former = renamedFrom(entry);
      const start = entry.action.match(/^branch: Created from (.+)/)?.[1];
      const parent = former ?? (start && parentOf({ ...entry, branch }, start, headLogs, tips));
      const isOwnName = branch === branchOf(ref) || !tips.has(`refs/heads/${branch}`);
      if (parent !== undefined && isOwnName && !origins.has(branch)) {
        origins.set(branch, { parent, at: entry.at, renamed: former !== undefined });
      }
      branch = former ?? branch;
    }
  }
  return origins;
}

/** What was worked out first stays, since the reflogs it came from may be gone by now. */
export function saveOrigins(store: Store, origins: Map<string, Found>): void {
  // Oldest first, so that a branch's focus follows it through several names.
  for (const [branch, { parent, at, renamed }] of [...origins].reverse().sort((a, b) => a[1].at - b[1].at)) {
    const isNew = store.run(
      `INSERT INTO git_origins VALUES (?, ?, ?, ?, 0) ON CONFLICT (branch) DO UPDATE
       SET parent = excluded.parent, at = excluded.at, renamed = excluded.renamed, reused = excluded.parent NOTNULL
       WHERE excluded.at > at`,
      branch,
      parent,
      at,
      Number(renamed),
    );
    if (isNew && renamed && parent) followRename(store, { from: parent, to: branch, at: at + 1000 });
    else if (isNew && branchOrigin(store, branch)?.reused) dropOldFocus(store, branch, at);
  }
}

export function branchOrigin(store: Store, branch: string): BranchOrigin | undefined {
  store.use(gitSchema);
  type Row = { parent: string | null; at: number; renamed: number; reused: number };
  const row = store.get<Row>("SELECT parent, at, renamed, reused FROM git_origins WHERE branch = ?", branch);
  return row && { ...row, renamed: row.renamed === 1, reused: row.reused === 1 };
}
