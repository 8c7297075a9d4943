// Keeps the indexes that `related` reads up to date, in a process that nobody waits for.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env, Installation, Location, Project } from "@lorepin/core-store";
import {
  digest,
  headCommit,
  ifExists,
  isLocked,
  startInBackground,
  tryLock,
} from "@lorepin/core-store/internal";

const lockFile = ({ dataDir }: Location): string => join(dataDir, "indexing.lock");

/** It holds the commit at which the worktree was last indexed whole. Its name has it deleted with recall's indexes. */
const markerFile = ({ dataDir, worktree }: Location): string =>
  join(dataDir, `recall-indexed-${digest(worktree)}`);

/**
 * Starts indexing, unless that is under way or was done at this commit. The uncommitted changes since do little to the
 * ranking. `isBehind` says that something is known to be missing.
 */
export async function indexInBackground(
  { location, git, store }: Project,
  host: { installation?: Installation; env: Env },
  isBehind: boolean,
): Promise<void> {
  if (!host.installation || store.isReadOnly) return;
  const indexedAt = ifExists(() => readFileSync(markerFile(location), "utf8"));
  const isDue = isBehind || indexedAt !== String(await headCommit(location, git));
  if (isDue && !isLocked(lockFile(location)))
    await startInBackground(host, ["related", "--index", "-C", location.root]);
}

/** Runs `index` and notes that it was done. In the background it gives way to the user's work, and to another indexer. */
export async function whileIndexing(
  { location, git, store, env }: Project,
  index: () => Promise<unknown>,
): Promise<void> {
  if (store.isReadOnly) return void (await index());
  using held = tryLock(lockFile(location));
  if (env.LOREPIN_BACKGROUND) {
    if (!held) return;
    const os = process.getBuiltinModule("node:os");
    os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL));
  }
  const head = String(await headCommit(location, git));
  await index();
  writeFileSync(markerFile(location), head, { mode: 0o600 });
}
