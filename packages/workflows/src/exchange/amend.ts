// Carrying into snapshots what must hold in every copy: pauses, and what was forgotten.
import { rmSync } from "node:fs";
import { isLorepinError, type Project, projectId, removeDrafts, Store } from "@lorepin/core-store";
import { mergeStores } from "@lorepin/core-store/exchange";
import { shelfOf } from "@lorepin/core-store/snapshots";
import { passOnForgetting } from "./forgotten.ts";
import { ALL_SCHEMAS, shelvesOf } from "./shelves.ts";
import { TABLES } from "./tables.ts";

function changeSnapshot(file: string, change: (snapshot: Store) => unknown): void {
  try {
    using snapshot = Store.open(file);
    snapshot.use(...ALL_SCHEMAS);
    change(snapshot);
  } catch (error) {
    // It cannot be searched, and must not keep what was forgotten.
    if (isLorepinError(error, "STORE_DAMAGED")) rmSync(file);
    else throw error;
  }
}

/** A store that is restored reads transcripts and the reflog again, and must pass over the same times. */
export function notePausesInSnapshots(project: Project): void {
  const pauses = TABLES.filter(({ name }) => name === "pauses");
  for (const { file } of shelfOf(project).snapshots)
    changeSnapshot(file, (snapshot) => mergeStores(project.store, snapshot, pauses));
}

/** Those of the repository's other clones too, since one of them may be restored here. */
export async function purgeSnapshots({ store, location, env }: Project): Promise<void> {
  for (const { folder, snapshots } of await shelvesOf(location, env, projectId(store))) {
    for (const { file } of snapshots)
      changeSnapshot(file, (snapshot) => {
        passOnForgetting(store, snapshot);
        snapshot.purge();
      });
    removeDrafts(folder, 0);
  }
}
