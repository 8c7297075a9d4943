import { lstatSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ifReachable } from "../errors.ts";
import type { Env } from "../files/user-folders.ts";
import type { Git } from "../git/git.ts";
import type { Location } from "../git/locate.ts";
import { ignoredAmong } from "../git/worktree-files.ts";
import { supportsWal } from "../store/connection.ts";
import { FolderWatches, foldersAbove, inotifyLimit, receiveEvents } from "./folder-watches.ts";
import { readSettings, settingsFiles } from "./ignore-settings.ts";
import { trackedFiles } from "./tracked-files.ts";

/** The wait after a change, since an editor's save or a checkout fires many events. */
const QUIET_MS = 150;
/** The server uses at most this share of the system's watches, and leaves the rest to editors and build tools. */
const SHARE_OF_WATCHES = 1 / 4;

/** A change to one of these can affect any path below it. U+FFFD stands for a name that is not UTF-8. */
const AFFECTS_OTHERS = /(?:^|\/)\.git(?:ignore|attributes)$|\/\.git$|\ufffd/;

/** The worktree that a `WorktreeWatcher` follows, and how to run git in it. */
export interface WatchedWorktree {
  location: Location;
  git: Git;
  env: Env;
}

/** What the choice of folders depended on. */
interface WatchState {
  watches: FolderWatches;
  inode: number;
  tracked: string;
  settingsFiles: string[];
  settings: string;
}

/** Tells which files of a worktree have changed. It does not keep the process alive. */
export class WorktreeWatcher {
  readonly #worktree: WatchedWorktree;
  readonly #onEvent: () => void;
  #state: WatchState | undefined;

  constructor(worktree: WatchedWorktree, onEvent = (): void => undefined) {
    this.#worktree = worktree;
    this.#onEvent = onEvent;
  }

  /** Whether `takeChanges` can be relied on here, at a fair cost. Other systems than Linux report changes late. */
  async isReliable(): Promise<boolean> {
    const { location, git } = this.#worktree;
    if (this.#state) return this.#state.watches.isLocal;
    if (process.platform !== "linux" || !supportsWal(location.root)) return false;
    const folders = foldersAbove((await trackedFiles(location, git)).split("\0"));
    return folders.size <= inotifyLimit("max_user_watches") * SHARE_OF_WATCHES;
  }

  /**
   * The paths that may have changed since the last call, some of which git may ignore. `undefined` means that any file
   * may have, as at the first call. Calls must not overlap.
   */
  async takeChanges(): Promise<string[] | undefined> {
    try {
      await receiveEvents();
      const paths = this.#state?.watches.take();
      if (this.#state && paths && (await this.#hasSameFolders(this.#state, paths))) return paths;
      await this.#restart();
      return undefined;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close(): void {
    this.#state?.watches.close();
    this.#state = undefined;
  }

  async #hasSameFolders(state: WatchState, paths: string[]): Promise<boolean> {
    const { location, git } = this.#worktree;
    if (paths.some((path) => AFFECTS_OTHERS.test(path) || state.watches.has(path))) return false;
    if (lstatSync(location.root).ino !== state.inode) return false;
    if (readSettings(state.settingsFiles) !== state.settings) return false;
    const tracked = await trackedFiles(location, git);
    if (tracked !== state.tracked) return false;
    // Keep the newer of the two equal strings, so that the next comparison is by identity and instant.
    state.tracked = tracked;
    const isFolder = (path: string): boolean | undefined =>
      ifReachable(() => lstatSync(`${location.root}/${path}`, { throwIfNoEntry: false }))?.isDirectory();
    const folders = paths.filter((path) => path !== ".git" && isFolder(path));
    // Git looks into an ignored folder that has tracked files.
    if (folders.some((folder) => tracked.includes(`\0${folder}/`))) return false;
    return (await ignoredAmong(git, folders, { evenIfTracked: true })).length === folders.length;
  }

  async #restart(): Promise<void> {
    const { location, git, env } = this.#worktree;
    this.close();
    // Ending the old watches may have filled the queue.
    await receiveEvents();
    const [files, tracked] = await Promise.all([
      settingsFiles(location, git, env),
      trackedFiles(location, git),
    ]);
    const watches = new FolderWatches(location.root, this.#onEvent);
    const inode = lstatSync(location.root).ino;
    this.#state = { watches, inode, tracked, settingsFiles: files, settings: readSettings(files) };
    await watches.start(git, foldersAbove(tracked.split("\0")));
  }
}

type ChangeHandler = () => Promise<void> | void;

/** Calls `catchUp` once the watch has started, and again after each change to a file, until the signal ends it. */
export function watchWorktree(worktree: WatchedWorktree, catchUp: ChangeHandler): Promise<never>;
export function watchWorktree(
  worktree: WatchedWorktree,
  catchUp: ChangeHandler,
  signal: AbortSignal,
): Promise<void>;
export async function watchWorktree(
  worktree: WatchedWorktree,
  catchUp: ChangeHandler,
  signal?: AbortSignal,
): Promise<void> {
  let changed = Promise.withResolvers<void>();
  const watcher = new WorktreeWatcher(worktree, () => changed.resolve());
  const keepAlive = setInterval(() => undefined, 2 ** 30);
  signal?.addEventListener("abort", () => changed.resolve());
  try {
    while (!signal?.aborted) {
      changed = Promise.withResolvers();
      if ((await watcher.takeChanges())?.length !== 0) await catchUp();
      if (!signal?.aborted) await changed.promise;
      await sleep(QUIET_MS);
    }
  } finally {
    clearInterval(keepAlive);
    watcher.close();
  }
}
