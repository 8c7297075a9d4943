import { isLorepinError, Store } from "@lorepin/core-store";
import type { RelatedFolder, Snapshot } from "@lorepin/core-store/internal";
import { snapshotsIn } from "@lorepin/core-store/internal";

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
