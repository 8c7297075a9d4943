// Watches the folders of a worktree that git does not ignore, and collects the paths that change in them.
// It uses `fs.watch`, because a library that reports from its own thread cannot say when all earlier events have arrived.
import { existsSync, type FSWatcher, readdirSync, readFileSync, watch } from "node:fs";
import { sep } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { ifExists, ifReachable } from "../errors.ts";
import type { Git } from "../git/git.ts";
import { checkoutAt } from "../git/locate.ts";
import { ignoredAmong, ignoredFolders } from "../git/worktree-files.ts";
import { supportsWal } from "../store/connection.ts";
import { coversPath } from "../system/paths.ts";

/** Reads one of Linux's limits, or assumes its lowest default. */
export const inotifyLimit = (name: "max_queued_events" | "max_user_watches"): number =>
  Number(ifReachable(() => readFileSync(`/proc/sys/fs/inotify/${name}`, "utf8")) ?? 8192);

/** All watches of a thread share one queue. Node does not report its overflow, so the events in it are counted. */
let queuedEvents = 0;

/**
 * Linux queues an event before the call that caused it returns, and each turn of the event loop empties that queue. So
 * after one whole turn, every earlier change has been reported.
 */
export async function receiveEvents(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const childOf = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** The folders above these paths, with "" for the root. */
export function foldersAbove(paths: string[]): Set<string> {
  const folders = new Set([""]);
  for (const path of paths)
    for (let folder = parentOf(path); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  return folders;
}

/** Git takes a folder for another repository while its `.git` has these. */
const REPOSITORY_MARKS = /^(?:HEAD|objects|refs)$/;

export class FolderWatches {
  /** False once a folder is found on a file system that other machines can change, which sends no event. */
  isLocal = true;
  readonly #root: string;
  readonly #onEvent: () => void;
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #maxEvents = inotifyLimit("max_queued_events") / 2;
  #changed: Set<string> | undefined = new Set();
  #eventsAtTake = queuedEvents;

  constructor(root: string, onEvent: () => void) {
    this.#root = root;
    this.#onEvent = onEvent;
  }

  /** Watches each folder before it is read, so that no new subfolder is missed. Those in `tracked` are never ignored. */
  async start(git: Git, tracked: Set<string>): Promise<void> {
    if (process.platform !== "linux") return this.#watchTree(git);
    for (let folders = [""]; folders.length > 0; ) {
      const untracked: string[] = [];
      for (const folder of folders) {
        const add = (): string[] => this.#add(folder, tracked.has(folder));
        // Git cannot list a forbidden folder either, but it still names the files that it tracks there.
        for (const child of (tracked.has(folder) ? ifExists(add) : ifReachable(add)) ?? [])
          (tracked.has(child) ? folders : untracked).push(child);
      }
      const ignored = new Set(await ignoredAmong(git, untracked, { evenIfTracked: true }));
      folders = untracked.filter((folder) => !ignored.has(folder));
    }
  }

  has(folder: string): boolean {
    return this.#watchers.has(folder);
  }

  /** The paths that events have named since the last call, or `undefined` if some events may have been lost. */
  take(): string[] | undefined {
    const changed = this.#mayHaveOverflowed ? undefined : this.#changed;
    [this.#changed, this.#eventsAtTake] = [new Set(), queuedEvents];
    return changed && [...changed];
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
    // Linux queues an event for each watch that ends.
    queuedEvents += this.#watchers.size;
    this.#watchers.clear();
  }

  get #mayHaveOverflowed(): boolean {
    return queuedEvents - this.#eventsAtTake >= this.#maxEvents;
  }

  /** Other systems watch a whole tree at once, so the events from ignored folders are dropped here. */
  async #watchTree(git: Git): Promise<void> {
    const ignored = await ignoredFolders(git);
    const pathOf = (name: string): string | undefined => {
      const path = name.replaceAll(sep, "/");
      return [".git", ...ignored].some((folder) => coversPath(folder, path)) ? undefined : path;
    };
    this.#watch("", pathOf, true);
  }

  /** Watches one folder, and returns the subfolders that git may look into. */
  #add(folder: string, isTracked: boolean): string[] {
    const [path, dotGit] = [`${this.#root}/${folder}`, childOf(folder, ".git")];
    let isRepository = false;
    this.#watch(folder, (name) => (isRepository && name !== ".git" ? undefined : childOf(folder, name)));
    this.isLocal &&= supportsWal(path);
    const entries = readdirSync(path, { withFileTypes: true });
    if (!isTracked && entries.some(({ name }) => name === ".git")) {
      this.#watch(dotGit, (name) => (REPOSITORY_MARKS.test(name) ? dotGit : undefined));
      const commonDir = checkoutAt(path)?.commonDir;
      isRepository = commonDir !== undefined && existsSync(`${commonDir}/objects`);
    }
    return (isRepository ? [] : entries)
      .filter((entry) => entry.isDirectory() && entry.name !== ".git")
      .map(({ name }) => childOf(folder, name));
  }

  /** `pathOf` gives the path that an event stands for, if it counts. */
  #watch(folder: string, pathOf: (name: string) => string | undefined, recursive = false): void {
    const report = (name: string | null): void => {
      queuedEvents++;
      const path = name && pathOf(name);
      if (path === undefined) return;
      if (path && !this.#mayHaveOverflowed) this.#changed?.add(path);
      else this.#changed = undefined;
      this.#onEvent();
    };
    const watcher = watch(`${this.#root}/${folder}`, { persistent: false, recursive }, (_, name) =>
      report(name),
    );
    this.#watchers.set(
      folder,
      watcher.on("error", () => report(null)),
    );
  }
}
