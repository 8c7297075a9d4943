import { statSync } from "node:fs";
import type { Context, Feature, Project } from "./contracts.ts";
import { LorepinError } from "./errors.ts";
import { EventLog } from "./events/events.ts";
import { correctStoreTimes, schemasOf } from "./feature-schemas.ts";
import { realPath } from "./files/paths.ts";
import { type Env, userDataFolder } from "./files/user-folders.ts";
import { createGit, workingBranch } from "./git/git.ts";
import { isInitialized, type Location, locate } from "./git/locate.ts";
import { parentFolderError } from "./git/parent-folder-error.ts";
import { saveSnapshot } from "./snapshots/files.ts";
import { updateOwnFolder } from "./snapshots/folder.ts";
import { isReadOnly } from "./store/connection.ts";
import type { Schema } from "./store/schema-types.ts";
import { Store } from "./store/store.ts";

/** How `openProject` opens a project. */
export interface ProjectOptions {
  env: Env;
  /** Their schemas are checked together before anything is written, so that a store from a newer Lorepin stays untouched. */
  features?: readonly Feature[];
  busyTimeoutMs?: number;
  /** Ends running git processes. */
  signal?: AbortSignal;
  /** Work in a store that is thrown away, and write nothing to the repository. */
  temporary?: boolean;
}

/** Throws unless the path is a folder. */
export function requireFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new LorepinError("NO_SUCH_FOLDER", `There is no folder ${folder}.`, { hint: "Check the path." });
}

/** Like `locate`, but throws outside a git repository. */
export function requireLocation(folder: string): Location {
  requireFolder(folder);
  const location = locate(folder);
  if (location) return location;
  const inParent = parentFolderError(realPath(folder), {
    code: "NOT_A_REPOSITORY",
    command: "<command>",
  });
  throw (
    inParent ??
    new LorepinError("NOT_A_REPOSITORY", `${folder} is not in a git repository.`, {
      hint: "Change to your project's folder, or run `lorepin init` to start one here.",
    })
  );
}

/** A store is only migrated after a snapshot. Where none can be saved, as in a sandbox, a copy is migrated and read. */
function openStore({ storeFile }: Location, options: ProjectOptions, schemas: Schema[]): Store {
  const store = Store.open(storeFile, { ...options, damageMark: `${storeFile}-suspect` });
  if (store.isReadOnly || !isReadOnly(userDataFolder(options.env)) || !store.isBehind(schemas)) return store;
  store.close();
  return Store.open(storeFile, { readOnly: true });
}

/** Opens a project's store, and migrates it if need be. */
export function openProject(location: Location, options: ProjectOptions): Project {
  if (!options.temporary && !isInitialized(location)) {
    throw new LorepinError("NOT_INITIALIZED", `Lorepin is not set up in ${location.root}.`, {
      hint: "Run `lorepin init` there.",
    });
  }
  const { env, features = [] } = options;
  const schemas = schemasOf(features);
  const store = options.temporary ? Store.temporary() : openStore(location, options, schemas);
  try {
    if (store.isBehind(schemas) && !store.isReadOnly)
      saveSnapshot(store, updateOwnFolder({ store, location, env }), "upgrade");
    store.use(...schemas);
    correctStoreTimes(store, features);
  } catch (error) {
    store.close();
    throw error;
  }
  const git = createGit(location.root, options);
  const events = new EventLog(store, env.LOREPIN_CHAIN);
  const branch = (): Promise<string | null> => workingBranch(location, git);
  return { location, env, features, store, events, git, branch, [Symbol.dispose]: () => store.close() };
}

/** The same context, in another project. */
export const contextIn = (context: Context, project: Project): Context => ({
  ...context,
  cwd: project.location.root,
  project: () => project,
});
