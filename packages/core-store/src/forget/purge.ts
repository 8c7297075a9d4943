import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Context, Project } from "../contracts.ts";
import { afterChange, loadParts } from "../features.ts";
import { removeTempFiles } from "../files/temp-file.ts";
import { locate } from "../git/locate.ts";
import { contextIn, openProject } from "../project.ts";
import { projectId } from "../schema.ts";
import { snapshotsIn } from "../snapshots/files.ts";
import { hasLiveStore, type SnapshotFolder } from "../snapshots/folder.ts";
import { describeClone } from "../snapshots/repository.ts";
import type { Store } from "../store/store.ts";
import { linkedFolders, withSnapshot } from "./clones.ts";
import { applyTombstones, type EraseForgotten, loadErase } from "./erase.ts";
import { saveWithheld } from "./withheld.ts";

/** Removes erased content from the store's file, and from all that was derived from the store. */
async function purgeProject(context: Context): Promise<void> {
  for (const forgetter of await loadParts(context.features, (it) => it.forget))
    await forgetter.purge?.(context);
  context.project().store.purge();
  await afterChange(context, "work");
}

function purgeSnapshots({ store, features }: Project, folder: SnapshotFolder, erase: EraseForgotten): void {
  const purgeSnapshot = (snapshot: Store): void => {
    applyTombstones(store, snapshot, erase);
    snapshot.purge();
  };
  // A damaged snapshot is deleted: it cannot be searched, and must not keep what was forgotten.
  for (const { file } of snapshotsIn(folder)) if (!withSnapshot(file, purgeSnapshot, features)) rmSync(file);
  removeTempFiles(folder.path, 0);
}

/** Erases in another clone too, since it may have imported this one's memory. */
async function purgeClone(context: Context, folder: SnapshotFolder, erase: EraseForgotten): Promise<void> {
  const location = hasLiveStore(folder) ? locate(folder.root) : undefined;
  if (location?.dataDir !== folder.dataDir) return;
  using other = openProject(location, context);
  applyTombstones(context.project().store, other.store, erase);
  await purgeProject(contextIn(context, other));
}

/** Leaves no byte of what was forgotten in the project, in the repository's other clones, or in a snapshot of any. */
export async function purge(context: Context): Promise<void> {
  const project = context.project();
  await purgeProject(context);
  const clone = await describeClone(project.location, project.git);
  saveWithheld(project, clone);
  const folders = await linkedFolders(clone, project.env);
  const erase = await loadErase(context.features);
  for (const folder of folders) purgeSnapshots(project, folder, erase);
  for (const folder of folders)
    if (folder.id !== projectId(project.store)) await purgeClone(context, folder, erase);
}

/** Deletes the copies that a killed import left. A damaged store only gets a warning: it may hold the only copy of data. */
export function purgeLeftovers({ project, warn }: Context): void {
  const { dataDir } = project().location;
  removeTempFiles(dataDir, 0);
  for (const name of readdirSync(dataDir).filter((it) => /^damaged-\d+\.db$/.test(it)))
    warn(
      `The damaged store ${join(dataDir, name)} cannot be searched, and may still hold it. Delete that file.`,
    );
}
