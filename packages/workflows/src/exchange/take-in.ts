// Merging a staged store into the project's: all of it or nothing.
import { closeSync, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Context, Store } from "@lorepin/core-store";
import { type Counts, mergeStores, readExport } from "@lorepin/core-store/exchange";
import { purge } from "../memory/purge.ts";
import { passOnForgetting } from "./forgotten.ts";
import { ALL_SCHEMAS } from "./shelves.ts";
import { TABLES } from "./tables.ts";

export type Tally = Record<string, Counts>;

class DryRun extends Error {}

export async function takeIn(
  context: Context,
  staged: Store,
  { dryRun = false, keepsOwn = false },
): Promise<Tally> {
  const { store } = context.project();
  const sizeOf = (name: string): number =>
    store.get<{ n: number }>(`SELECT count(*) AS n FROM ${name}`)?.n ?? 0;
  let [tally, hasForgotten]: [Tally, boolean] = [{}, false];
  try {
    store.transaction(() => {
      const before = { notes: sizeOf("notes"), sessions: sizeOf("sessions") };
      hasForgotten = passOnForgetting(staged, store);
      const forgotten = Object.entries(before).map(([name, size]) => [name, size - sizeOf(name)] as const);
      passOnForgetting(store, staged);
      tally = mergeStores(staged, store, TABLES, { keepsOwn });
      for (const [name, count] of forgotten) (tally[name] as Counts).removed += count;
      if (dryRun) throw new DryRun();
    });
  } catch (error) {
    if (!(error instanceof DryRun)) throw error;
  }
  if (hasForgotten && !dryRun) await purge(context);
  return tally;
}

function isDatabase(file: string): boolean {
  const [start, descriptor] = [Buffer.alloc(15), openSync(file, "r")];
  try {
    readSync(descriptor, start, 0, start.length, null);
    return start.toString() === "SQLite format 3";
  } finally {
    closeSync(descriptor);
  }
}

/** An export or a snapshot, as a store of today's that may be changed. The file itself is only read. */
export async function withStaged<T>(
  { project }: Context,
  file: string,
  work: (staged: Store, repository: string | null) => Promise<T>,
): Promise<T> {
  if (!isDatabase(file)) {
    using staged = Store.temporary();
    return await work(staged, await readExport(file, staged, ALL_SCHEMAS, TABLES));
  }
  const folder = mkdtempSync(join(project().location.dataDir, "import-"));
  try {
    {
      using snapshot = Store.open(file);
      snapshot.copyTo(join(folder, "store.db"));
    }
    using staged = Store.open(join(folder, "store.db"));
    staged.use(...ALL_SCHEMAS);
    return await work(staged, null);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
