// Finding the snapshot folders of a repository's clones. Hooks load this.

import type { Feature } from "../contracts.ts";
import { isLorepinError } from "../errors.ts";
import { schemasOf } from "../feature-schemas.ts";
import type { Env } from "../files/user-folders.ts";
import { createGit } from "../git/git.ts";
import { locate } from "../git/locate.ts";
import { hasLiveStore, type SnapshotFolder, snapshotFolders } from "../snapshots/folder.ts";
import { type Clone, describeClone, relationOf } from "../snapshots/repository.ts";
import { Store } from "../store/store.ts";

/** The snapshot folder of a store that is, or may be, of the same repository. */
export interface RelatedFolder extends SnapshotFolder {
  /** If false, it shares only a first commit or a path, and may be another project's. */
  isSame: boolean;
}

/** Reads a clone's origin again: a project that began from a template may have got its own since the last snapshot. */
async function withCurrentOrigin(folder: SnapshotFolder, env: Env): Promise<SnapshotFolder> {
  const location = hasLiveStore(folder) ? locate(folder.root) : undefined;
  if (location?.dataDir !== folder.dataDir) return folder;
  const git = createGit(location.root, { env });
  return { ...folder, ...(await describeClone(location, git, folder.firstCommit)) };
}

/** The folders of all stores that are, or may be, of the same repository as `clone`. */
export async function relatedFolders(clone: Clone, env: Env): Promise<RelatedFolder[]> {
  const related: RelatedFolder[] = [];
  for (const stored of snapshotFolders(env)) {
    if (relationOf(stored, clone) === "different") continue;
    const folder = stored.dataDir === clone.dataDir ? stored : await withCurrentOrigin(stored, env);
    const relation = relationOf(folder, clone);
    if (relation !== "different") related.push({ ...folder, isSame: relation === "same" });
  }
  return related;
}

/** The folders whose pauses and tombstones apply to `clone`. A store at the same path has seen the same transcripts. */
export const linkedFolders = async (clone: Clone, env: Env): Promise<RelatedFolder[]> =>
  (await relatedFolders(clone, env)).filter(({ isSame, dataDir }) => isSame || dataDir === clone.dataDir);

/** Works in a snapshot, with the base tables and those of `features` up to date. Returns false if it is damaged. */
export function withSnapshot(
  file: string,
  work: (snapshot: Store) => unknown,
  features: readonly Feature[] = [],
): boolean {
  try {
    using snapshot = Store.open(file);
    snapshot.use(...schemasOf(features));
    work(snapshot);
    return true;
  } catch (error) {
    if (isLorepinError(error, "STORE_DAMAGED") && error.file === file) return false;
    throw error;
  }
}
