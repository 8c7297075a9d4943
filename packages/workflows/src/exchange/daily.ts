// The snapshot that is taken without being asked for. Hooks load this.
import { statSync } from "node:fs";
import { currentPause, DAY_MS, type Project } from "@lorepin/core-store";
import {
  describeClone,
  ownFolder,
  type SnapshotKind,
  saveSnapshot,
  snapshotsIn,
} from "@lorepin/core-store/snapshots";
import { SessionRegistry } from "@lorepin/session-memory";
import { recordFault } from "../faults.ts";
import { loadWithheld, saveWithheld } from "./withheld.ts";

/** A hook has the time to copy a store of this size. */
const SMALL_BYTES = 16 * 1024 * 1024;
/** A conversation that was killed, or whose hooks do not run, counts as ended when it has been quiet for this long. */
const QUIET_MS = 600_000;

/** Gives its file. `firstCommit` spares the walk through the history. */
export async function takeSnapshot(
  project: Project,
  kind: SnapshotKind,
  firstCommit?: string | null,
): Promise<string> {
  await loadWithheld(project);
  const folder = saveWithheld(project, await describeClone(project.location, project.git, firstCommit));
  return saveSnapshot(project.store, folder, kind);
}

/** For a conversation's end. What a hook has no time for is left to a process of its own. */
export async function snapshotFromHook(
  project: Project,
  { isCaughtUp, detach }: { isCaughtUp: boolean; detach(args: string[]): void },
): Promise<void> {
  if (currentPause(project.store)) return;
  if (!isCaughtUp || statSync(project.store.file).size > SMALL_BYTES)
    detach(["snapshot", "--daily", "-C", project.location.root]);
  else await takeSnapshot(project, "daily", ownFolder(project).firstCommit);
}

function isDue(project: Project): boolean {
  const [latest] = snapshotsIn(ownFolder(project));
  const [now, takenAt] = [Date.now(), Date.parse(latest?.at ?? "1970")];
  // One from the future was dated by a clock that has been put back since.
  if (takenAt > now || takenAt <= now - DAY_MS) return true;
  const sessions = new SessionRegistry(project.store).recent(10);
  return sessions.some(({ seenAt }) => seenAt >= takenAt + 1000 && seenAt < now - QUIET_MS);
}

/** It is done in passing, so a failure is only recorded. */
export async function snapshotIfDue(project: Project): Promise<void> {
  try {
    if (!project.store.isReadOnly && isDue(project)) await takeSnapshot(project, "daily");
  } catch (error) {
    recordFault(project.location, "snapshot", error);
  }
}
