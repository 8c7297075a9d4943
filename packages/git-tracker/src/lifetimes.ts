// Tells a new branch from an earlier one of the same name, and archives the earlier one's focus, notes and todos.
import { type Stats, statSync } from "node:fs";
import { join } from "node:path";
import type { Location, Project, Store } from "@lorepin/core-store";
import { ifExists } from "@lorepin/core-store/internal";
import { archiveBranchTexts, followRename, releaseTodos } from "@lorepin/project-state/internal";
import { TRUNKS } from "./branches.ts";
import { type BranchStart, branchOrigin } from "./origins.ts";
import type { RefTips } from "./refs.ts";

/** The start that a branch was last seen to have. */
interface SeenStart {
  /** Null if the branch has been deleted since. */
  key: string | null;
  at: number;
  exactAt: number | null;
}

/** A cut-off that includes everything. Commands track git before they write, so all state predates a new start. */
const EVERYTHING = Number.MAX_SAFE_INTEGER;
/** Files are dated by a clock that lags up to this much behind git's. */
const FILE_CLOCK_LAG_MS = 20;

const logStats = (folder: string, ref: string): Stats | undefined =>
  ifExists(() => statSync(join(folder, "logs", ref)));

const keyOf = ({ entry, kind }: BranchStart): string => `${kind} ${entry.stamp} ${entry.sha}`;

/**
 * Git dates a reflog entry to the second, and a script can delete a branch and make it again within one. The log's file
 * has the exact time, if it was created or last written in that second.
 */
function exactTime({ commonDir }: Location, { entry, kind, isLast }: BranchStart): number | null {
  const stats = logStats(commonDir, entry.ref);
  const time = Math.floor((kind === "created" ? stats?.birthtimeMs : isLast ? stats?.mtimeMs : 0) ?? 0);
  return time >= entry.at - FILE_CLOCK_LAG_MS && time < entry.at + 1000 ? Math.max(time, entry.at) : null;
}

/** `git gc` replaces every reflog file, HEAD's too, so afterwards a new file is no sign of a new branch. */
function wereLogsRewritten({ commonDir, gitDir }: Location, after: number): boolean {
  // A bare repository has a HEAD log only in each worktree's folder.
  const log = logStats(commonDir, "HEAD") ?? logStats(gitDir, "HEAD");
  return !log || Math.floor(log.birthtimeMs) > after;
}

function isNewStart(
  { store, location }: Project,
  start: BranchStart,
  exactAt: number | null,
  seen?: SeenStart,
): boolean {
  // After an upgrade or an import no start has been seen, and only the origin is known.
  if (!seen) return start.entry.at > (branchOrigin(store, start.branch)?.at ?? 0);
  if (seen.key === null) return true;
  // A different start is not always a new one: an older one becomes the last when git expires those after it.
  if (seen.key !== keyOf(start)) return start.entry.at + 1000 > seen.at;
  // The same entry in another file: the branch may have been deleted and created again within that second.
  if (start.kind !== "created" || exactAt === null || seen.exactAt === null) return false;
  return exactAt !== seen.exactAt && !wereLogsRewritten(location, seen.exactAt);
}

/** Whether the start puts other work under the name, as opposed to bringing the same work back or moving it on. */
function isOtherWork(store: Store, start: BranchStart, all: BranchStart[]): boolean {
  const { branch, kind, parent, source, entry } = start;
  const hasEvent = (condition: string, ...values: string[]): unknown =>
    store.get(`SELECT 1 FROM events WHERE branch = ? AND source = 'git' AND ${condition}`, branch, ...values);
  const isOwnCommit = hasEvent("type != 'branch_switch' AND data ->> 'sha' = ?", entry.sha);
  if (source !== "branch" && isOwnCommit) return false;
  // A remote's branch is someone else's work if the earlier one was cut here and never pushed.
  if (source === "itself")
    return kind === "created" && Boolean(branchOrigin(store, branch)?.parent) && !hasEvent("type = 'push'");
  if (kind !== "reset") return true;
  // A reset is also how a trunk is moved, how commits are dropped, and how a branch takes over one cut from it.
  const parentOrigin = all.findLast((it) => it.branch === parent) ?? branchOrigin(store, parent ?? "");
  return source === "branch" && !TRUNKS.includes(branch) && parentOrigin?.parent !== branch;
}

function archiveEarlierBranch(project: Project, branch: string, before: number): void {
  archiveBranchTexts(project, branch, before);
  releaseTodos(project.store, branch, before);
  project.store.run("DELETE FROM source_todos WHERE branch = ? AND at < ?", branch, before);
}

/** Records the new starts. `logs` has the starts of each reflog, oldest first, and `tips` is from the previous run. */
export function applyStarts(project: Project, logs: BranchStart[][], tips: RefTips): void {
  const { store, location } = project;
  const rows = store.all<SeenStart & { branch: string }>(
    "SELECT branch, key, at, exact_at AS exactAt FROM git_starts",
  );
  const seenStarts = new Map(rows.map((row) => [row.branch, row]));
  const isSeen = (start: BranchStart): boolean => seenStarts.get(start.branch)?.key === keyOf(start);
  const hasRename = (starts: BranchStart[]): number => Number(starts.some(({ kind }) => kind === "renamed"));
  // Within one second, a branch must give up its name before another takes it.
  const starts = logs
    .toSorted((a, b) => hasRename(b) - hasRename(a))
    .flatMap((log) => log.slice(Math.max(0, log.findLastIndex(isSeen))))
    .sort((a, b) => a.entry.at - b.entry.at);

  for (const start of starts) {
    const { branch, kind, parent, entry } = start;
    const [seen, origin] = [seenStarts.get(branch), branchOrigin(store, branch)];
    const exactAt = exactTime(location, start);
    const isNew = isNewStart(project, start, exactAt, seen);
    const saveStart = "INSERT OR REPLACE INTO git_starts VALUES (?, ?, ?, ?)";
    if (isNew || !seen) store.run(saveStart, branch, keyOf(start), entry.at, exactAt);
    // An earlier release, or the machine that an import is from, may have left the old branch's notes in place.
    if (!isNew && !seen && origin?.reused) archiveEarlierBranch(project, branch, origin.at);
    if (!isNew) continue;
    // An origin alone may have come with an import, from a machine where the branch lives on.
    const wasTaken = Boolean(seen ?? (origin && start.wasCheckedOut())) || tips.has(`refs/heads/${branch}`);
    const reused = wasTaken && isOtherWork(store, start, starts);
    const at = reused ? (exactAt ?? entry.at) : entry.at;
    if (reused) archiveEarlierBranch(project, branch, seen ? EVERYTHING : at);
    const saveOrigin = "INSERT OR REPLACE INTO git_origins VALUES (?, ?, ?, ?, ?)";
    // A copy of a remote's branch began elsewhere, so the origin that another machine sends must count as later.
    const originAt = kind === "created" && start.source === "itself" && !reused ? 0 : at;
    if (reused || kind === "renamed" || (kind === "created" && !origin))
      store.run(saveOrigin, branch, parent, originAt, Number(kind === "renamed"), Number(reused));
    if (kind === "renamed" && parent)
      followRename(store, { from: parent, to: branch, at: seenStarts.has(parent) ? EVERYTHING : at + 1000 });
  }
}

/** Records that a branch was deleted. Its focus and notes stay, in case it is checked out again. */
export function recordDeletedBranch(store: Store, branch: string): void {
  releaseTodos(store, branch, EVERYTHING);
  store.run("INSERT OR REPLACE INTO git_starts VALUES (?, NULL, 0, NULL)", branch);
}
