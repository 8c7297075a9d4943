// Merging a staged store into the project's: all of it or nothing.

import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { Feature, Table } from "@lorepin/core-store";
import { type Context, isLorepinError, LorepinError, Store } from "@lorepin/core-store";
import type { RepositoryMarks } from "@lorepin/core-store/internal";
import {
  loadErase,
  loadParts,
  type MergeCounts,
  mergeStores,
  passOnForgetting,
  purge,
  readExport,
  requireAllFeatures,
  schemasOf,
  tempFileFor,
} from "@lorepin/core-store/internal";

/** By table, or by section of the config. Only those with a label are reported. */
export type Tally = Record<string, MergeCounts & { label?: string }>;

class DryRun extends Error {}

/** The tables of all features, in the order that they are exported and merged in. */
export const loadTables = async (features: readonly Feature[]): Promise<Table[]> =>
  (await loadParts(features, (it) => it.tables)).flat();

export async function mergeStaged(
  context: Context,
  staged: Store,
  { dryRun = false, keepsOwn = false },
): Promise<Tally> {
  const { store, features } = context.project();
  for (const side of [store, staged]) requireAllFeatures(side, features);
  const [tables, erase] = [await loadTables(features), await loadErase(features)];
  const sizeOf = (name: string): number =>
    store.get<{ n: number }>(`SELECT count(*) AS n FROM ${name}`)?.n ?? 0;
  let [tally, hasForgotten]: [Tally, boolean] = [{}, false];
  try {
    store.transaction(() => {
      const before = { notes: sizeOf("notes"), sessions: sizeOf("sessions") };
      hasForgotten = passOnForgetting(staged, store, erase);
      const forgotten = Object.entries(before).map(([name, size]) => [name, size - sizeOf(name)] as const);
      passOnForgetting(store, staged, erase);
      tally = mergeStores(staged, store, tables, { keepsOwn });
      for (const { name, label } of tables) if (label && tally[name]) tally[name].label = label;
      for (const [name, count] of forgotten) (tally[name] as MergeCounts).removed += count;
      if (dryRun) throw new DryRun();
    });
  } catch (error) {
    if (!(error instanceof DryRun)) throw error;
  }
  if (hasForgotten && !dryRun) await purge(context);
  return tally;
}

export function fileStartsWith(file: string, text: string): boolean {
  const [start, descriptor] = [Buffer.alloc(text.length), openSync(file, "r")];
  try {
    readSync(descriptor, start, 0, start.length, null);
    return start.toString() === text;
  } finally {
    closeSync(descriptor);
  }
}

function copySnapshot(file: string, to: string): void {
  try {
    using snapshot = Store.open(file);
    snapshot.copyTo(to);
  } catch (cause) {
    if (!isLorepinError(cause, "STORE_DAMAGED")) throw cause;
    throw new LorepinError("BAD_FILE", `${file} is no snapshot of Lorepin's, or is damaged.`, {
      hint: "For another tool's data, name the tool, as in `lorepin import claude-project`.",
      cause,
    });
  }
}

/** An export or a snapshot, as a store of today's that may be changed. The file itself is only read. */
export async function withStaged<T>(
  { project, features }: Context,
  file: string,
  work: (staged: Store, repository: RepositoryMarks | null) => Promise<T>,
): Promise<T> {
  if (!fileStartsWith(file, "SQLite format 3")) {
    using staged = Store.temporary();
    return await work(
      staged,
      await readExport(file, staged, schemasOf(features), await loadTables(features)),
    );
  }
  using copy = tempFileFor(join(project().location.dataDir, "import"));
  copySnapshot(file, copy.file);
  using staged = Store.open(copy.file);
  staged.use(...schemasOf(features));
  return await work(staged, null);
}
