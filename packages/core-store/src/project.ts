import { statSync } from "node:fs";
import { coreTimes, correctFutureTimes } from "./clock/correct.ts";
import type { DatedSchema } from "./clock/times.ts";
import { isReadOnly } from "./connection.ts";
import { LorepinError } from "./errors.ts";
import { EventLog } from "./events.ts";
import { saveSnapshot, updateOwnFolder } from "./exchange/snapshots.ts";
import type { Exclusions } from "./exclusions.ts";
import { createGit, type Git, workingBranch } from "./git.ts";
import { isInitialized, type Location, locate } from "./locate.ts";
import { coreSchema } from "./schema.ts";
import { Store } from "./store.ts";
import { type Env, userDataFolder } from "./user-folders.ts";

/** An open project, seen from one of its checkouts. Declare it with `using`, or close its store when done. */
export interface Project extends Disposable {
  location: Location;
  env: Env;
  store: Store;
  events: EventLog;
  git: Git;
  /** Set when the project is opened for an agent: the files that it may not be shown. */
  exclusions?: Exclusions;
  branch(): Promise<string | null>;
}

export interface ProjectOptions {
  env: Env;
  /** Checked together before anything is written, so that a store from a newer Lorepin stays untouched. */
  schemas?: DatedSchema[];
  busyTimeoutMs?: number;
  /** Ends running git processes. */
  signal?: AbortSignal;
  /** Work in a store that is thrown away, and write nothing to the repository. */
  temporary?: boolean;
}

export function requireFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new LorepinError("NO_SUCH_FOLDER", `There is no folder ${folder}.`, { hint: "Check the path." });
}

export function requireLocation(folder: string): Location {
  requireFolder(folder);
  const location = locate(folder);
  if (location) return location;
  throw new LorepinError("NOT_A_REPOSITORY", `${folder} is not in a git repository.`, {
    hint: "Change to your project's folder, or run `lorepin init` to start one here.",
  });
}

/** A store is only migrated after a snapshot. Where none can be saved, as in a sandbox, a copy is migrated and read. */
function openStore({ storeFile }: Location, options: ProjectOptions, schemas: DatedSchema[]): Store {
  const store = Store.open(storeFile, { ...options, damageMark: `${storeFile}-suspect` });
  if (store.isReadOnly || !isReadOnly(userDataFolder(options.env)) || !store.isBehind(schemas)) return store;
  store.close();
  return Store.open(storeFile, { readOnly: true });
}

export function openProject(location: Location, options: ProjectOptions): Project {
  if (!options.temporary && !isInitialized(location)) {
    throw new LorepinError("NOT_INITIALIZED", `Lorepin is not set up in ${location.root}.`, {
      hint: "Run `lorepin init` there.",
    });
  }
  const schemas = [coreSchema, ...(options.schemas ?? [])];
  const store = options.temporary ? Store.temporary() : openStore(location, options, schemas);
  try {
    if (store.isBehind(schemas) && !store.isReadOnly)
      saveSnapshot(store, updateOwnFolder({ store, location, env: options.env }), "upgrade");
    store.use(...schemas);
    // Correcting only some packages' times would put them out of order with the rest.
    if (options.schemas) correctFutureTimes(store, [coreTimes, ...options.schemas.map(({ times }) => times)]);
  } catch (error) {
    store.close();
    throw error;
  }
  const git = createGit(location.root, options);
  const branch = (): Promise<string | null> => workingBranch(location, git);
  return {
    location,
    env: options.env,
    store,
    events: new EventLog(store, options.env.LOREPIN_CHAIN),
    git,
    branch,
    [Symbol.dispose]: () => store.close(),
  };
}
