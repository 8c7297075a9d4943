import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  type Context,
  explain,
  locate,
  openProject,
  type Project,
  projectId,
  removeDrafts,
} from "@lorepin/core-store";
import { describeClone, hasLiveStore, type SnapshotFolder, snapshotsIn } from "@lorepin/core-store/snapshots";
import { chosenModel, removeVectors, Vectors } from "@lorepin/semantic-index";
import { corpusOf, purgeIndex, withLibrary } from "@lorepin/session-memory/recall";
import { foldersToAgreeWith, withSnapshot } from "../exchange/clones.ts";
import { passOnForgetting, scrubRuns } from "../exchange/forgotten.ts";
import { saveWithheld } from "../exchange/withheld.ts";
import { refreshBlocks } from "../instructions/keep.ts";
import { forgetPages } from "../obsidian/sync.ts";
import { SCHEMAS } from "../schemas.ts";
import { libraryOptions } from "./library.ts";

async function purgeVectors(context: Context, keys: () => string[]): Promise<void> {
  const { location, env } = context.project();
  const model = chosenModel(env);
  try {
    if (model) return await new Vectors(env, model, location, "memory").keepOnly(keys());
  } catch (error) {
    context.warn(
      `All vectors of this project's memory were removed, and will be made again: ${explain(error)}`,
    );
  }
  await removeVectors(location, "memory");
}

/** Takes what has left the store's rows out of its bytes, and out of all that was made from it. */
async function purgeProject(context: Context): Promise<void> {
  const project = context.project();
  scrubRuns(project.store);
  await forgetPages(context);
  await withLibrary(project, libraryOptions(context), async (db) => {
    await purgeVectors(context, corpusOf(db).keys);
    purgeIndex(db.store);
  });
  project.store.purge();
  await refreshBlocks(context, project, "work");
}

function purgeSnapshots({ store }: Project, folder: SnapshotFolder): void {
  for (const { file } of snapshotsIn(folder)) {
    const isSound = withSnapshot(file, (snapshot) => {
      passOnForgetting(store, snapshot);
      snapshot.purge();
    });
    // It cannot be searched, and must not keep what was forgotten.
    if (!isSound) rmSync(file);
  }
  removeDrafts(folder.path, 0);
}

/** Another clone may have been given this one's memory. */
async function purgeClone(context: Context, folder: SnapshotFolder): Promise<void> {
  const location = hasLiveStore(folder) ? locate(folder.root) : undefined;
  if (location?.dataDir !== folder.dataDir) return;
  using other = openProject(location, { env: context.env, schemas: SCHEMAS });
  passOnForgetting(context.project().store, other.store);
  await purgeProject({ ...context, cwd: location.root, project: () => other });
}

/** Leaves no byte of what was forgotten in the project, in the repository's other clones, or in a snapshot of any. */
export async function purge(context: Context): Promise<void> {
  const project = context.project();
  await purgeProject(context);
  const clone = await describeClone(project.location, project.git);
  saveWithheld(project, clone);
  const folders = await foldersToAgreeWith(clone, project.env);
  for (const folder of folders) purgeSnapshots(project, folder);
  for (const folder of folders) if (folder.id !== projectId(project.store)) await purgeClone(context, folder);
}

/** An import that was killed leaves a copy of a store. A damaged one is the user's to delete, since it may hold the only copy of something. */
export function purgeLeftovers({ project, warn }: Context): void {
  const { dataDir } = project().location;
  removeDrafts(dataDir, 0);
  for (const name of readdirSync(dataDir).filter((it) => /^damaged-\d+\.db$/.test(it)))
    warn(
      `The damaged store ${join(dataDir, name)} cannot be searched, and may still hold it. Delete that file.`,
    );
}
