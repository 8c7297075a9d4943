// A server follows each worktree that it is asked about, so that a call looks only at the files that have changed.
import { isLorepinError } from "@lorepin/core-store";
import { servesManyTasks, type WatchedWorktree, WorktreeWatcher } from "@lorepin/core-store/internal";
import { type ChangeHints, type FileChanges, findChangedFiles } from "../indexing/changes.ts";
import type { IndexDatabase } from "../indexing/database.ts";
import { nextSnapshot, type Snapshot } from "./snapshot.ts";

/** After this long without a call, a worktree's watches and memory are given back. */
const IDLE_MS = 15 * 60_000;
const MAX_WORKTREES = 3;
/** With more changed paths, looking at every file is about as quick. */
const MAX_PATHS = 500;

/** Saves the changes, and says whether it saved them all. */
type Apply = (changes: FileChanges) => Promise<boolean>;

class Tracker {
  readonly #worktree: WatchedWorktree;
  readonly #watcher: WorktreeWatcher;
  /** Set after a complete update. From then on, only the paths that the watcher or the log reports can differ from the index. */
  #matched: { position: number; hints: ChangeHints } | undefined;
  #snapshot: Snapshot | undefined;
  #canWatch = true;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(worktree: WatchedWorktree) {
    this.#worktree = worktree;
    this.#watcher = new WorktreeWatcher(worktree);
  }

  /** Calls take turns, or one could answer while another is still saving a change that both should see. */
  catchUp(db: IndexDatabase, apply: Apply): Promise<Snapshot> {
    const result = this.#queue.then(() => this.#catchUp(db, apply));
    this.#queue = Promise.allSettled([result]);
    return result;
  }

  close(): void {
    this.#canWatch = false;
    void this.#queue.then(() => this.#watcher.close());
  }

  async #catchUp(db: IndexDatabase, apply: Apply): Promise<Snapshot> {
    const { location, git } = this.#worktree;
    const matched = this.#matched;
    this.#matched = undefined;
    const touched = await this.#touchedPaths();
    const position = db.log.position();
    // Another process may have saved a file's older text after this one saved the newer.
    const foreign =
      matched && db.log.since(matched.position)?.flatMap(({ path, isOwn }) => (isOwn ? [] : path));
    const only =
      matched &&
      touched &&
      foreign &&
      touched.length + foreign.length <= MAX_PATHS &&
      !foreign.join().includes("\ufffd")
        ? { touched, foreign, hints: matched.hints }
        : undefined;
    const changes = await findChangedFiles(location.root, git, db, only);
    if (await apply(changes)) this.#matched = { position, hints: changes.hints };
    this.#snapshot = nextSnapshot(db, this.#snapshot);
    return this.#snapshot;
  }

  /** `undefined` if any file may have changed, which is always so where the worktree cannot be watched. */
  async #touchedPaths(): Promise<string[] | undefined> {
    try {
      if (this.#canWatch && !(await this.#watcher.isReliable())) this.#canWatch = false;
      if (this.#canWatch) return await this.#watcher.takeChanges();
    } catch (error) {
      // Looking at every file gives the same answer. The user's watches may be used up, or git may have lost a folder.
      if (error instanceof Error && "syscall" in error) this.#canWatch = false;
      else if (!isLorepinError(error, "GIT_FAILED")) throw error;
    }
    this.#watcher.close();
    return undefined;
  }
}

/** The least recently used comes first. */
const trackers = new Map<string, { tracker: Tracker; timer: NodeJS.Timeout }>();

function take(key: string): Tracker | undefined {
  const kept = trackers.get(key);
  clearTimeout(kept?.timer);
  trackers.delete(key);
  return kept?.tracker;
}

/** Finds what changed in the worktree, has `apply` save it, and returns the index's snapshot. */
export async function catchUp(worktree: WatchedWorktree, db: IndexDatabase, apply: Apply): Promise<Snapshot> {
  const { root, gitDir, dataDir } = worktree.location;
  // What is written to a read-only index is lost after each call.
  if (!servesManyTasks() || db.store.isReadOnly) {
    await apply(await findChangedFiles(root, worktree.git, db));
    return nextSnapshot(db);
  }
  const key = [root, gitDir, dataDir].join("\0");
  const tracker = take(key) ?? new Tracker(worktree);
  trackers.set(key, { tracker, timer: setTimeout(() => take(key)?.close(), IDLE_MS).unref() });
  for (const old of [...trackers.keys()].slice(0, -MAX_WORKTREES)) take(old)?.close();
  return tracker.catchUp(db, apply);
}
