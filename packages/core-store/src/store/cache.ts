import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ifExists, isLorepinError } from "../errors.ts";
import type { Location } from "../git/locate.ts";
import { isReadOnly } from "./connection.ts";
import type { Schema } from "./schema-types.ts";
import { Store } from "./store.ts";

/** A database beside the store, which holds only what can be built again. */
export interface CacheDefinition {
  /** The start of its file's name. */
  name: string;
  /** Its name at the start of a message. */
  title: string;
  /** A cache is never migrated: a higher version starts a new file. */
  version: number;
  schema: Schema;
}

/** The path of a cache's database. */
export const cacheFile = ({ dataDir }: Location, { name, version }: CacheDefinition): string =>
  join(dataDir, `${name}-${version}.db`);

function removeUpTo({ dataDir }: Location, name: string, version: number): void {
  for (const file of ifExists(() => readdirSync(dataDir)) ?? []) {
    const [, own, number] = file.match(/^(.+)-(\d+)\.db(?:-wal|-shm)?$/) ?? [];
    if (own === name && Number(number) <= version) rmSync(join(dataDir, file), { force: true });
  }
}

/** Runs `work` with the open cache. If the cache turns out to be damaged, `work` runs again with an empty one. */
export async function withCache<T>(
  location: Location,
  cache: CacheDefinition,
  { work, warn }: { work(store: Store): Promise<T>; warn?(text: string): void },
): Promise<T> {
  const { name, title, version, schema } = cache;
  const file = cacheFile(location, cache);
  const attempt = async (open = Store.openOrCreate): Promise<T> => {
    using store = open(file);
    store.allowThrowawayWrites();
    store.use(schema);
    return await work(store);
  };
  const canWrite = !isReadOnly(location.dataDir);
  if (canWrite && !existsSync(file)) removeUpTo(location, name, version - 1);
  try {
    return await attempt();
  } catch (error) {
    if (!isLorepinError(error, "STORE_DAMAGED") || error.file !== file) throw error;
    if (!canWrite) return attempt(Store.emptyReadOnly);
    warn?.(`${title} was damaged, and has been built again.`);
    removeUpTo(location, name, version);
    return attempt();
  }
}
