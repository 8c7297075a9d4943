// Finding the snapshot folders of a repository's clones. Hooks load this.
import { coreSchema, createGit, type Env, isLorepinError, locate, Store } from "@lorepin/core-store";
import {
  type Clone,
  describeClone,
  hasLiveStore,
  relationOf,
  type Snapshot,
  type SnapshotFolder,
  snapshotFolders,
  snapshotsIn,
} from "@lorepin/core-store/snapshots";
import { SCHEMAS } from "../schemas.ts";

export const ALL_SCHEMAS = [coreSchema, ...SCHEMAS];

export interface RelatedFolder extends SnapshotFolder {
  /** Otherwise it shares no more than a first commit or a place, and may be another project's. */
  isSame: boolean;
}

/** A clone of a starter gets an origin of its own at some time, which may be after its last snapshot. */
async function asItIsNow(folder: SnapshotFolder, env: Env): Promise<SnapshotFolder> {
  const location = hasLiveStore(folder) ? locate(folder.root) : undefined;
  if (location?.dataDir !== folder.dataDir) return folder;
  return {
    ...folder,
    ...(await describeClone(location, createGit(location.root, { env }), folder.firstCommit)),
  };
}

/** The folders of all stores that are, or may be, of the same repository as `clone`. */
export async function relatedFolders(clone: Clone, env: Env): Promise<RelatedFolder[]> {
  const related: RelatedFolder[] = [];
  for (const stored of snapshotFolders(env)) {
    if (relationOf(stored, clone) === "different") continue;
    const folder = stored.dataDir === clone.dataDir ? stored : await asItIsNow(stored, env);
    const relation = relationOf(folder, clone);
    if (relation !== "different") related.push({ ...folder, isSame: relation === "same" });
  }
  return related;
}

/** Those whose pauses and forgetting hold for `clone`. One that was in its place has seen the same transcripts. */
export const foldersToAgreeWith = async (clone: Clone, env: Env): Promise<RelatedFolder[]> =>
  (await relatedFolders(clone, env)).filter(({ isSame, dataDir }) => isSame || dataDir === clone.dataDir);

/** Works in a snapshot, with today's tables. Gives false if it is damaged. */
export function withSnapshot(file: string, work: (snapshot: Store) => unknown): boolean {
  try {
    using snapshot = Store.open(file);
    snapshot.use(...ALL_SCHEMAS);
    work(snapshot);
    return true;
  } catch (error) {
    if (isLorepinError(error, "STORE_DAMAGED") && error.message.includes(file)) return false;
    throw error;
  }
}

function isSound({ file }: Snapshot): boolean {
  try {
    using store = Store.open(file);
    store.verify();
    return true;
  } catch (error) {
    if (isLorepinError(error, "STORE_DAMAGED")) return false;
    throw error;
  }
}

export type Restorable = RelatedFolder & Snapshot;

/** Of each folder that has one, the newest snapshot that can be read. Newest first. */
export const latestSnapshots = (folders: RelatedFolder[]): Restorable[] =>
  folders
    .flatMap((folder) => {
      const sound = snapshotsIn(folder).find(isSound);
      return sound ? { ...folder, ...sound } : [];
    })
    .sort((a, b) => b.at.localeCompare(a.at));
