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
import { allShelves, type Shelf } from "@lorepin/core-store/snapshots";
import { SCHEMAS } from "../schemas.ts";
import { marksOf } from "./daily.ts";
import { passOnForgetting } from "./forgotten.ts";

export const ALL_SCHEMAS = [coreSchema, ...SCHEMAS];

export interface Snapshot {
  file: string;
  at: string;
  root: string;
  /** It is of the store in this very place. */
  isOwn: boolean;
}

async function shelvesOf(location: Location, env: Env, id?: string): Promise<Shelf[]> {
  const all = allShelves(env);
  const marks = all.length > 0 ? await marksOf({ git: createGit(location.root, { env }) }) : [];
  return all.filter(
    (it) =>
      it.dataDir === location.dataDir ||
      (id && it.folder.endsWith(id)) ||
      it.marks.some((mark) => marks.includes(mark)),
  );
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

/** The newest that can be read: of this place if it has any, or else of another clone. */
export async function bestSnapshot(location: Location, env: Env): Promise<Snapshot | undefined> {
  return (await shelvesOf(location, env))
    .flatMap(({ root, dataDir, snapshots }) =>
      snapshots.map((it) => ({ ...it, root, isOwn: dataDir === location.dataDir })),
    )
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn) || b.at.localeCompare(a.at))
    .find(({ file }) => isSound(file));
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

function purgeSnapshot(from: Store, file: string): void {
  try {
    using snapshot = Store.open(file);
    snapshot.use(...ALL_SCHEMAS);
    passOnForgetting(from, snapshot);
    snapshot.purge();
  } catch (error) {
    // It cannot be searched, and must not keep the words.
    if (isLorepinError(error, "STORE_DAMAGED")) rmSync(file);
    else throw error;
  }
}

/** Those of the repository's other clones too, since one of them may be restored here. */
export async function purgeSnapshots({ store, location, env }: Project): Promise<void> {
  for (const { folder, snapshots } of await shelvesOf(location, env, projectId(store))) {
    for (const { file } of snapshots) purgeSnapshot(store, file);
    for (const name of readdirSync(folder))
      if (name.includes("-draft-")) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
