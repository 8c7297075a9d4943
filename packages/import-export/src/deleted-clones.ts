// Each clone has its own snapshots, so clones that are made and thrown away would pile up copies of one memory.

import { existsSync, rmSync } from "node:fs";
import type { Feature, Store } from "@lorepin/core-store";
import {
  addWithheld,
  applyTombstones,
  hasLiveStore,
  loadErase,
  mergeStores,
  moveSnapshots,
  type RelatedFolder,
  requireAllFeatures,
  snapshotsIn,
  withheldFile,
  withSnapshot,
  writeSnapshotFolder,
} from "@lorepin/core-store/internal";
import { loadTables } from "./merge-staged.ts";
import { latestSnapshots } from "./restorable.ts";

/** Merges the folders of a repository's deleted clones into one. Its newest snapshot then holds the latest state of each. */
export async function mergeDeletedClones(
  folders: RelatedFolder[],
  features: readonly Feature[],
): Promise<void> {
  const deleted = folders.filter((it) => it.isSame && !hasLiveStore(it));
  if (deleted.length < 2) return;
  const [tables, erase] = [await loadTables(features), await loadErase(features)];
  const mergeSnapshot = (from: Store, into: Store): void => {
    requireAllFeatures(from, features);
    const hasErased = applyTombstones(from, into, erase);
    applyTombstones(into, from, erase);
    mergeStores(from, into, tables);
    if (hasErased) into.purge();
  };
  const latest = latestSnapshots(deleted);
  const [target = deleted[0] as RelatedFolder] = latest;
  for (const folder of deleted.filter(({ id }) => id !== target.id)) {
    const [from, into] = [folder, target].map(({ id }) => latest.find((it) => it.id === id)?.file);
    if (!from && snapshotsIn(folder).length > 0) continue;
    let isMerged = !from;
    const merge = (source: Store): void => {
      if (into) isMerged = withSnapshot(into, (merged) => mergeSnapshot(source, merged), features);
    };
    if (from) withSnapshot(from, merge, features);
    const withheld = existsSync(withheldFile(folder)) ? withheldFile(folder) : from;
    if (!isMerged || (withheld && !withSnapshot(withheld, (source) => addWithheld(source, target)))) continue;
    for (const [checkout, at] of folder.checkouts)
      target.checkouts.set(checkout, Math.max(at, target.checkouts.get(checkout) ?? 0));
    writeSnapshotFolder(target);
    // A snapshot that is as new as the merged one could be mistaken for it.
    for (const { file, at } of snapshotsIn(folder)) if (at >= (latest[0]?.at ?? "")) rmSync(file);
    moveSnapshots(folder, target);
    rmSync(folder.path, { recursive: true, force: true });
  }
}
