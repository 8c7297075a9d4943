import { isLorepinError, Store } from "@lorepin/core-store";
import { type RelatedFolder, type Snapshot, snapshotsIn } from "@lorepin/core-store/internal";

function isReadable({ file }: Snapshot): boolean {
  try {
    using store = Store.open(file);
    store.verify();
    return true;
  } catch (error) {
    if (isLorepinError(error, "STORE_DAMAGED")) return false;
    throw error;
  }
}

export type RestorableSnapshot = RelatedFolder & Snapshot;

/** Returns each folder's newest snapshot that can be read, newest first. */
export const latestSnapshots = (folders: RelatedFolder[]): RestorableSnapshot[] =>
  folders
    .flatMap((folder) => {
      const newest = snapshotsIn(folder).find(isReadable);
      return newest ? { ...folder, ...newest } : [];
    })
    .sort((a, b) => b.at.localeCompare(a.at));
