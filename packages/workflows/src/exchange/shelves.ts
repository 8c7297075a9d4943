// Finding a repository's snapshots, restoring from them, and keeping what was forgotten out of them.
import { copyFileSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  coreSchema,
  createGit,
  type Env,
  ifExists,
  isLorepinError,
  type Location,
  type Project,
  projectId,
  Store,
} from "@lorepin/core-store";
import { mergeStores } from "@lorepin/core-store/exchange";
import { allShelves, type Shelf, shelfOf } from "@lorepin/core-store/snapshots";
import { SCHEMAS } from "../schemas.ts";
import { marksOf } from "./daily.ts";
import { passOnForgetting } from "./forgotten.ts";
import { TABLES } from "./tables.ts";

export const ALL_SCHEMAS = [coreSchema, ...SCHEMAS];

export interface Snapshot {
  file: string;
  at: string;
  root: string;
  /** It is of the store in this very place. */
  isOwn: boolean;
}

/** Those of the repository's clones. One of this very place counts too, unless another repository was here then. */
export async function shelvesOf(location: Location, env: Env, id?: string): Promise<Shelf[]> {
  const all = allShelves(env);
  const own = all.length > 0 ? await marksOf({ git: createGit(location.root, { env }) }) : [];
  const isRelated = ({ marks, dataDir }: Shelf): boolean =>
    marks.length > 0 && own.length > 0 ? marks.some((it) => own.includes(it)) : dataDir === location.dataDir;
  return all.filter((it) => isRelated(it) || (id && it.folder.endsWith(id)));
}

function isSound(file: string): boolean {
  try {
    using store = Store.open(file);
    store.verify();
    return true;
  } catch (error) {
    if (isLorepinError(error, "STORE_DAMAGED")) return false;
    throw error;
  }
}

/** Of each store that the repository has had, the newest that can be read. Those of this place come first. */
export async function latestSnapshots(location: Location, env: Env): Promise<Snapshot[]> {
  return (await shelvesOf(location, env))
    .flatMap(({ root, dataDir, snapshots }) => {
      const sound = snapshots.find(({ file }) => isSound(file));
      return sound ? { ...sound, root, isOwn: dataDir === location.dataDir } : [];
    })
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || b.at.localeCompare(a.at));
}

/** Puts a snapshot in a damaged store's place, and gives where that is kept now. */
export function replaceStore({ storeFile, dataDir }: Location, { file }: Snapshot): string {
  const [draft, kept] = [`${storeFile}.restored`, join(dataDir, `damaged-${Date.now()}.db`)];
  copyFileSync(file, draft);
  {
    using store = Store.open(draft);
    store.get("PRAGMA journal_mode = WAL");
  }
  for (const suffix of ["-wal", "-shm", ""]) ifExists(() => renameSync(storeFile + suffix, kept + suffix));
  renameSync(draft, storeFile);
  // It has what the snapshot lacks, under numbers that will be given out again.
  for (const name of readdirSync(dataDir)) if (name.startsWith("recall-")) rmSync(join(dataDir, name));
  return kept;
}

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
    for (const name of readdirSync(folder))
      if (name.includes("-draft-")) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
