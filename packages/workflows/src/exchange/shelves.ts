// Finding a repository's snapshots, and restoring from them.
import { copyFileSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  coreSchema,
  createGit,
  draftOf,
  type Env,
  ifExists,
  isLorepinError,
  type Location,
  Store,
} from "@lorepin/core-store";
import { allShelves, type Shelf } from "@lorepin/core-store/snapshots";
import { SCHEMAS } from "../schemas.ts";
import { marksOf } from "./daily.ts";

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
  const kept = join(dataDir, `damaged-${Date.now()}.db`);
  using draft = draftOf(storeFile);
  copyFileSync(file, draft.file);
  {
    using store = Store.open(draft.file);
    store.get("PRAGMA journal_mode = WAL");
  }
  for (const suffix of ["-wal", "-shm", ""]) ifExists(() => renameSync(storeFile + suffix, kept + suffix));
  renameSync(draft.file, storeFile);
  // It has what the snapshot lacks, under numbers that will be given out again.
  for (const name of readdirSync(dataDir)) if (name.startsWith("recall-")) rmSync(join(dataDir, name));
  return kept;
}
