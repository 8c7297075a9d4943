// Brings the index up to date with a worktree's files and history.
import { statSync } from "node:fs";
import { join } from "node:path";
import { explain, isLorepinError } from "@lorepin/core-store";
import { headCommit, listWorktrees, type WatchedWorktree } from "@lorepin/core-store/internal";
import { refreshHistory } from "../history/log.ts";
import type { IndexDatabase } from "../indexing/database.ts";
import { type RefreshCounts, type RefreshOptions, refreshFiles, workOf } from "../indexing/refresh.ts";
import type { Snapshot } from "./snapshot.ts";
import { catchUp } from "./tracker.ts";

export interface UpdateOptions extends Pick<RefreshOptions, "deadline"> {
  /** Wraps the index refresh, for example in a progress bar. */
  progress?<T>(work: (report: (fraction: number) => void) => Promise<T>): Promise<T>;
  warn?(text: string): void;
}

export interface IndexState {
  counts: RefreshCounts;
  snapshot: Snapshot;
}

/** Returns whether the history has changed. */
async function updateHistory(
  db: IndexDatabase,
  { location, git }: WatchedWorktree,
  { warn }: UpdateOptions,
): Promise<boolean> {
  try {
    const depth = statSync(join(location.commonDir, "shallow"), { throwIfNoEntry: false })?.mtimeMs ?? "";
    return await refreshHistory(db, git, (await headCommit(location, git)) ?? "", String(depth));
  } catch (error) {
    if (!isLorepinError(error, "GIT_FAILED")) throw error;
    warn?.(`Recent history was not taken into account: ${explain(error)}`);
    return false;
  }
}

/** Saves nothing and returns `undefined` if more than `maxBytes` would have to be read. */
export async function updateIndex(
  db: IndexDatabase,
  worktree: WatchedWorktree,
  options: UpdateOptions,
  maxBytes: number,
): Promise<IndexState | undefined> {
  const { location } = worktree;
  let counts: RefreshCounts | undefined;
  const snapshot = await catchUp(worktree, db, async (changes) => {
    if (workOf(changes) > maxBytes) return false;
    const files = (report?: RefreshOptions["report"]): Promise<RefreshCounts> =>
      refreshFiles(db, location.root, changes, { deadline: options.deadline, report });
    const work = [updateHistory(db, worktree, options), options.progress?.(files) ?? files()] as const;
    // Wait for both, so that one is not still writing when the other's failure closes the database.
    await Promise.allSettled(work);
    const [hasMoved, refreshed] = await Promise.all(work);
    // Pruning reads every row, so a server that follows single edits leaves it for later.
    if (hasMoved || (changes.isFull && refreshed.parsed > 0))
      db.prune(listWorktrees(location, { withAgents: true }).map((it) => it.worktree));
    counts = refreshed;
    return refreshed.pending === 0;
  });
  return counts && { counts, snapshot };
}
