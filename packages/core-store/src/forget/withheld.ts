// Pauses and forgetting must hold whatever happens to the store, since the transcripts are still there to be read again.
// So each snapshot folder has a small store of nothing else: times, ids and digests, and no text. Hooks load this.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../contracts.ts";
import { recordError } from "../error-log.ts";
import { mergeStores } from "../exchange/merge.ts";
import { storeStamp } from "../files/paths.ts";
import { copyPauses, currentPause, type Pause } from "../pauses.ts";
import { type SnapshotKind, saveSnapshot, snapshotsIn } from "../snapshots/files.ts";
import {
  type SnapshotFolder,
  snapshotFolderOf,
  snapshotFolderPath,
  updateOwnFolder,
} from "../snapshots/folder.ts";
import { describeClone, type RepositoryIdentity } from "../snapshots/repository.ts";
import { isReadOnly } from "../store/connection.ts";
import { Store } from "../store/store.ts";
import { linkedFolders, withSnapshot } from "./clones.ts";
import { applyTombstones, loadErase, removeCaches, TOMBSTONES } from "./erase.ts";

/** The file in a snapshot folder that holds its pauses and tombstones. */
export const withheldFile = ({ path }: Pick<SnapshotFolder, "path">): string => join(path, "withheld.db");

/** `withheld` is the value of `stampOf` when the store and its folder were last in sync, or null if they never were. */
const identityOf = ({ store }: Project): { id: string; withheld: string | null } =>
  store.get("SELECT id, withheld FROM identity") as { id: string; withheld: string | null };

/** Changes when the store is moved or copied, and when its folder learns of a pause or of something forgotten. */
const stampOf = ({ location, env }: Project, id: string): string =>
  `${location.dataDir} ${storeStamp(withheldFile({ path: snapshotFolderPath(env, id) }))}`;

/** Adds a store's pauses and tombstones to those of a folder. */
export function addWithheld(from: Store, folder: SnapshotFolder): void {
  if (!from.get("SELECT 1 FROM pauses UNION ALL SELECT 1 FROM forgotten")) return;
  const file = withheldFile(folder);
  const add = (): boolean => {
    Store.create(file);
    return withSnapshot(file, (withheld) => {
      copyPauses(from, withheld);
      mergeStores(from, withheld, [TOMBSTONES]);
    });
  };
  if (add()) return;
  rmSync(file);
  add();
}

async function applyWithheld({ store, location, features }: Project, files: string[]): Promise<void> {
  if (files.length === 0) return;
  const erase = await loadErase(features);
  let hasErased = false;
  for (const file of files) {
    const isIntact = withSnapshot(file, (source) => {
      copyPauses(source, store);
      hasErased = applyTombstones(source, store, erase) || hasErased;
    });
    if (!isIntact) recordError(location, "snapshot", new Error(`${file} is damaged, and was skipped`));
  }
  if (!hasErased || !isPersistent(store)) return;
  await removeCaches(location, features);
  store.purge();
}

/** A temporary store and the copy of a read-only one are gone in a moment. */
const isPersistent = (store: Store): boolean => store.file !== "" && !store.isReadOnly;

/** Brings the store's folder up to date with where it is, its pauses and what it has forgotten. */
export function saveWithheld(project: Project, marks?: RepositoryIdentity): SnapshotFolder {
  const folder = updateOwnFolder(project, marks);
  addWithheld(project.store, folder);
  project.store.run("UPDATE identity SET withheld = ?", stampOf(project, folder.id));
  return folder;
}

/** Saves the end of a pause, also for the clones that took the pause over while it lasted. */
export async function shareResume(project: Project, { from }: Pause): Promise<void> {
  const clone = await describeClone(project.location, project.git);
  saveWithheld(project, clone);
  const files = (await linkedFolders(clone, project.env)).map(withheldFile);
  for (const file of files.filter(existsSync))
    withSnapshot(file, (other) => currentPause(other)?.from === from && copyPauses(project.store, other));
}

/**
 * Call this before anything is read into the store. A new store gets the pauses and tombstones of the repository's other
 * stores, and one that was restored from a backup gets its own later ones. Usually it costs two `stat` calls.
 */
export async function loadWithheld(project: Project): Promise<void> {
  const { store, location, git, env } = project;
  const { id, withheld } = identityOf(project);
  if (withheld === stampOf(project, id)) return;
  const clone = withheld === null ? await describeClone(location, git) : undefined;
  const others = clone ? await linkedFolders(clone, env) : [];
  // The first release kept them in its snapshots only.
  const files = others.flatMap((it) =>
    existsSync(withheldFile(it)) ? withheldFile(it) : (snapshotsIn(it)[0]?.file ?? []),
  );
  const own = snapshotFolderOf(project);
  await applyWithheld(project, [withheldFile(own), ...files].filter(existsSync));
  try {
    if (isPersistent(store) && !isReadOnly(own.path)) return void saveWithheld(project, clone);
  } catch (error) {
    // A data folder that is full must not stop the recording, and the next snapshot tries again.
    recordError(location, "snapshot", error);
  }
  store.run("UPDATE identity SET withheld = ?", stampOf(project, own.id));
}

/** Saves a snapshot of the store, and returns its file. `firstCommit` spares the walk through the history. */
export async function takeSnapshot(
  project: Project,
  kind: SnapshotKind,
  firstCommit?: string | null,
): Promise<string> {
  await loadWithheld(project);
  const folder = saveWithheld(project, await describeClone(project.location, project.git, firstCommit));
  return saveSnapshot(project.store, folder, kind);
}
