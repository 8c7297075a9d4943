// The list of the user's projects. It is only an index: each project's memory lies in its own repository.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Context, Env, Project, Schema, Store } from "@lorepin/core-store";
import { openProject, requireLocation } from "@lorepin/core-store";
import {
  contextIn,
  mainCheckout,
  projectId,
  recordError,
  userStoreFile,
  withUserStore,
} from "@lorepin/core-store/internal";
import { readProfile } from "./profile.ts";

const registrySchema: Schema = {
  owner: "registry",
  migrations: [
    "CREATE TABLE projects (data_dir TEXT PRIMARY KEY, id TEXT NOT NULL, root TEXT NOT NULL, name TEXT NOT NULL) STRICT;",
  ],
};

/** A project on this machine that uses Lorepin. */
export interface KnownProject {
  name: string;
  /** Its main checkout. */
  root: string;
  /** Its store is no longer there. */
  missing: boolean;
}

type RegistryRow = { dataDir: string; id: string; root: string; name: string };

const isMissing = ({ dataDir }: RegistryRow): boolean => !existsSync(join(dataDir, "store.db"));

function rowsOf(registry: Store): RegistryRow[] {
  registry.use(registrySchema);
  return registry.all(
    "SELECT data_dir AS dataDir, id, root, name FROM projects ORDER BY name COLLATE NOCASE, root",
  );
}

function dropMissing(registry: Store, rows = rowsOf(registry)): void {
  for (const { dataDir } of rows.filter(isMissing))
    registry.run("DELETE FROM projects WHERE data_dir = ?", dataDir);
}

/** Records where a project is now. A project that has moved is recognised by its id, and its old entry is dropped. */
export function registerProject(project: Project): void {
  const { location, store, env } = project;
  const id = projectId(store);
  const { root } = mainCheckout(location);
  const { name } = readProfile(project);
  withUserStore(env, (registry) => {
    const own = rowsOf(registry).filter((row) => row.id === id);
    dropMissing(registry, own);
    if (own.some((row) => row.dataDir === location.dataDir && row.root === root && row.name === name)) return;
    registry.run("INSERT OR REPLACE INTO projects VALUES (?, ?, ?, ?)", location.dataDir, id, root, name);
  });
}

/** Lists the user's projects, sorted by name. */
export function knownProjects(env: Env): KnownProject[] {
  const rows = existsSync(userStoreFile(env)) ? withUserStore(env, rowsOf) : [];
  return rows.map((row) => ({ name: row.name, root: row.root, missing: isMissing(row) }));
}

export const forgetMissingProjects = (env: Env): void => withUserStore(env, dropMissing);

/** Like `registerProject`, but a failure is only logged, since an agent's sandbox may forbid the write. */
export function tryRegisterProject(project: Project): void {
  if (project.store.isReadOnly) return;
  try {
    registerProject(project);
  } catch (error) {
    recordError(project.location, "project list", error);
  }
}

/** Opens another of the user's projects, and runs `work` there. */
export async function withKnownProject<T>(
  context: Context,
  { root }: KnownProject,
  work: (there: Context) => Promise<T>,
): Promise<T> {
  using project = openProject(requireLocation(root), context);
  return await work(contextIn(context, project));
}
