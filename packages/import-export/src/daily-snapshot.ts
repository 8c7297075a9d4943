// The snapshot that is taken without being asked for. Hooks load this.

import { statSync } from "node:fs";
import type { Project } from "@lorepin/core-store";
import {
  currentPause,
  DAY_MS,
  recordError,
  snapshotFolderOf,
  snapshotsIn,
  takeSnapshot,
} from "@lorepin/core-store/internal";
import { SessionRegistry } from "@lorepin/session-memory";

/** The largest store that a hook has the time to copy. */
const SMALL_BYTES = 16 * 1024 * 1024;
/** A conversation that was killed, or whose hooks do not run, counts as ended when it has been quiet for this long. */
const QUIET_MS = 600_000;

/** Takes the snapshot at a conversation's end. Returns false if a hook has no time for it. */
export async function snapshotFromHook(project: Project, isCaughtUp: boolean): Promise<boolean> {
  if (currentPause(project.store)) return true;
  if (!isCaughtUp || statSync(project.store.file).size > SMALL_BYTES) return false;
  await takeSnapshot(project, "daily", snapshotFolderOf(project).firstCommit);
  return true;
}

function isDue(project: Project): boolean {
  const [latest] = snapshotsIn(snapshotFolderOf(project));
  const [now, takenAt] = [Date.now(), Date.parse(latest?.at ?? "1970")];
  // A snapshot from the future was dated by a clock that has been put back since.
  if (takenAt > now || takenAt <= now - DAY_MS) return true;
  const sessions = new SessionRegistry(project.store).recent(10);
  return sessions.some(({ seenAt }) => seenAt >= takenAt + 1000 && seenAt < now - QUIET_MS);
}

/** Takes the daily snapshot if one is due. This runs alongside other commands, so a failure is only logged. */
export async function snapshotIfDue(project: Project): Promise<void> {
  try {
    if (!project.store.isReadOnly && isDue(project)) await takeSnapshot(project, "daily");
  } catch (error) {
    recordError(project.location, "snapshot", error);
  }
}
