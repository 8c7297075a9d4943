// A database beside the store that holds nothing which cannot be made again.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isReadOnly } from "./connection.ts";
import { ifExists, isLorepinError } from "./errors.ts";
import type { Location } from "./locate.ts";
import { type Schema, Store } from "./store.ts";

export interface Cache {
  /** Of its file. */
  name: string;
  /** To start a sentence with. */
  title: string;
  /** A new one starts a new file, in place of a migration. */
  version: number;
  schema: Schema;
}

function removeUpTo({ dataDir }: Location, name: string, version: number): void {
  for (const file of ifExists(() => readdirSync(dataDir)) ?? []) {
    const [, own, number] = file.match(/^(.+)-(\d+)\.db(?:-wal|-shm)?$/) ?? [];
    if (own === name && Number(number) <= version) rmSync(join(dataDir, file), { force: true });
  }
}

/** Gives `work` the open cache. If it turns out to be damaged, `work` starts again with an empty one. */
export async function withCache<T>(
  location: Location,
  { name, title, version, schema }: Cache,
  { work, warn }: { work(store: Store): Promise<T>; warn?(text: string): void },
): Promise<T> {
  const file = join(location.dataDir, `${name}-${version}.db`);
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
    if (!isLorepinError(error, "STORE_DAMAGED") || !error.message.includes(file)) throw error;
    if (!canWrite) return attempt(Store.standIn);
    warn?.(`${title} was damaged, and has been built again.`);
    removeUpTo(location, name, version);
    return attempt();
  }
}
