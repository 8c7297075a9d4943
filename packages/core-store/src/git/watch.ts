import { lstatSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ifExists } from "../errors.ts";
import type { Git } from "./git.ts";
import { ignoredAmong } from "./worktree-files.ts";

/** The wait after a change, since an editor's save or a checkout fires many events. */
const QUIET_MS = 150;

/** Without a named backend, the library would first look for Watchman and start its daemon. */
const BACKENDS = { linux: "inotify", darwin: "fs-events", win32: "windows" } as const;

async function ignoredFolders(root: string, git: Git): Promise<string[]> {
  const output = await git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const folders = output
    .split("\0")
    .filter((path) => path.endsWith("/"))
    .map((path) => path.slice(0, -1));
  // Git also lists a folder whose files all happen to be ignored, where the next file may not be.
  return [".git", ...(await ignoredAmong(git, folders))].map((path) => join(root, path));
}

/** This runs in the library's callback, where a throw would end the process. */
function mayBeFolder(path: string): boolean {
  try {
    return ifExists(() => lstatSync(path))?.isDirectory() === true;
  } catch {
    return true;
  }
}

type ChangeHandler = () => Promise<void> | void;

/** Calls `catchUp` once the watch has started, and again after each change to a file, until the signal ends it. */
export function watchWorktree(root: string, git: Git, catchUp: ChangeHandler): Promise<never>;
export function watchWorktree(
  root: string,
  git: Git,
  catchUp: ChangeHandler,
  signal: AbortSignal,
): Promise<void>;
export async function watchWorktree(
  root: string,
  git: Git,
  catchUp: ChangeHandler,
  signal?: AbortSignal,
): Promise<void> {
  const { subscribe } = await import("@parcel/watcher");
  let changed = Promise.withResolvers<void>();
  let watching: { ignore: string[]; unsubscribe(): Promise<void> } | undefined;
  let hasNewFolder = false;
  // An error means that events were lost, so it also counts as a change.
  const onEvents = (error: Error | null, events: { type: string; path: string }[] = []): void => {
    hasNewFolder ||=
      error !== null || events.some(({ type, path }) => type === "create" && mayBeFolder(path));
    changed.resolve();
  };
  signal?.addEventListener("abort", () => changed.resolve());
  try {
    while (!signal?.aborted) {
      const ignore = await ignoredFolders(root, git);
      // The library watches a new folder, and not the folders that came with it.
      if (hasNewFolder || ignore.join("\0") !== watching?.ignore.join("\0")) {
        hasNewFolder = false;
        await watching?.unsubscribe();
        const backend = BACKENDS[process.platform as keyof typeof BACKENDS];
        watching = { ignore, ...(await subscribe(root, onEvents, { ignore, backend })) };
      }
      changed = Promise.withResolvers();
      await catchUp();
      if (!signal?.aborted) await changed.promise;
      await sleep(QUIET_MS);
    }
  } finally {
    await watching?.unsubscribe();
  }
}
