// Each store has a folder in the user's data folder, which outlives the repository. Hooks load this.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { ifExists, isLorepinError } from "../errors.ts";
import { tempFileFor } from "../files/temp-file.ts";
import { type Env, userDataFolder } from "../files/user-folders.ts";
import { type Location, listWorktrees } from "../git/locate.ts";
import { projectId } from "../schema.ts";
import { Store } from "../store/store.ts";
import { type Clone, clonePathsOf, type RepositoryIdentity } from "./repository.ts";

const ABOUT = "about.txt";

/** The part of a project that its snapshots need. */
export interface LocatedStore {
  store: Store;
  location: Location;
  env: Env;
}

export interface SnapshotFolder extends Clone {
  /** The store's id, which is also the folder's name. */
  id: string;
  path: string;
  /** Each checkout that the clone has had, with the time that it was last seen. */
  checkouts: Map<string, number>;
}

const allFoldersPath = (env: Env): string => join(userDataFolder(env), "snapshots");

export const snapshotFolderPath = (env: Env, id: string): string => join(allFoldersPath(env), id);

function readFolder(env: Env, id: string): SnapshotFolder {
  const path = snapshotFolderPath(env, id);
  const file = join(path, ABOUT);
  const [root = "", dataDir = "", ...facts] = ifExists(() => readFileSync(file, "utf8"))?.split("\n") ?? [];
  const all = (pattern: RegExp): string[][] =>
    facts.map((it) => pattern.exec(it)).filter((it) => it !== null);
  const checkouts = new Map(all(/^checkout (\d+) (.+)/).map(([, at, folder = ""]) => [folder, Number(at)]));
  if (root && checkouts.size === 0) checkouts.set(root, Math.floor(statSync(file).mtimeMs));
  return {
    id,
    path,
    root,
    dataDir,
    firstCommit: all(/^[0-9a-f]{40,64}$/)[0]?.[0] ?? null,
    origin: all(/^[0-9a-f]{16}$/)[0]?.[0] ?? null,
    createdAt: Number(all(/^created (\d+)$/)[0]?.[1] ?? 0),
    checkouts,
  };
}

/** Writes the file that says which clone a snapshot folder belongs to. */
export function writeSnapshotFolder(folder: SnapshotFolder): void {
  const { path, root, dataDir, firstCommit, origin, createdAt, checkouts } = folder;
  const places = Array.from(checkouts, ([checkout, at]) => `checkout ${at} ${checkout}`);
  const lines = [root, dataDir, firstCommit, origin, `created ${createdAt}`, ...places];
  mkdirSync(path, { recursive: true, mode: 0o700 });
  using draft = tempFileFor(join(path, ABOUT));
  writeFileSync(draft.file, lines.filter((line) => line !== null).join("\n"));
  renameSync(draft.file, join(path, ABOUT));
}

/** The snapshot folders of all the user's stores. */
export const snapshotFolders = (env: Env): SnapshotFolder[] =>
  (ifExists(() => readdirSync(allFoldersPath(env))) ?? [])
    .filter((name) => /^[0-9a-f]{32}$/.test(name))
    .map((id) => readFolder(env, id));

/** Whether the folder's store is still where it was last seen. One that is there and cannot be read counts too. */
export function hasLiveStore({ id, dataDir }: SnapshotFolder): boolean {
  const file = join(dataDir, "store.db");
  if (!dataDir || !existsSync(file)) return false;
  try {
    using store = Store.open(file);
    return projectId(store) === id;
  } catch (error) {
    if (isLorepinError(error)) return true;
    throw error;
  }
}

/** Two paths may lead to one file, through a bind mount. */
function isSameFile(a: string, b: string): boolean {
  const [one, other] = [statSync(a), statSync(b)];
  return one.ino === other.ino && one.dev === other.dev;
}

/** The store's snapshot folder. A copy of a store that still exists, as after `cp -a`, first gets an id of its own. */
export function snapshotFolderOf({ store, location, env }: LocatedStore): SnapshotFolder {
  const folder = readFolder(env, projectId(store));
  const isCopy =
    folder.dataDir !== location.dataDir &&
    hasLiveStore(folder) &&
    !isSameFile(join(folder.dataDir, "store.db"), location.storeFile);
  if (!isCopy) return folder;
  store.run("UPDATE identity SET id = lower(hex(randomblob(16))) WHERE id = ?", folder.id);
  return readFolder(env, projectId(store));
}

/** Records where the store is now. Without `marks`, the earlier ones are kept. */
export function updateOwnFolder(place: LocatedStore, marks?: RepositoryIdentity): SnapshotFolder {
  const folder = { ...snapshotFolderOf(place), ...marks, ...clonePathsOf(place.location) };
  for (const { root } of listWorktrees(place.location)) folder.checkouts.set(root, Date.now());
  writeSnapshotFolder(folder);
  return folder;
}
