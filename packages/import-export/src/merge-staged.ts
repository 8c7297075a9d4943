// Merges a staged store into the project's, in one transaction.

import { open } from "node:fs/promises";
import { join } from "node:path";
import type { Context, ExchangeTable, Feature } from "@lorepin/core-store";
import { isLorepinError, LorepinError, Store } from "@lorepin/core-store";
import type { MergeCounts, RepositoryIdentity } from "@lorepin/core-store/internal";
import {
  applyTombstones,
  loadErase,
  loadParts,
  mergeStores,
  purge,
  readExport,
  requireAllFeatures,
  schemasOf,
  tempFileFor,
} from "@lorepin/core-store/internal";

/** Counts by table, or by section of the config. Only those with a label are reported. */
export type ImportCounts = Record<string, MergeCounts & { label?: string }>;

class DryRun extends Error {}

/** The tables of all features, in the order that they are exported and merged in. */
export const loadTables = async (features: readonly Feature[]): Promise<ExchangeTable[]> =>
  (await loadParts(features, (it) => it.tables)).flat();

export async function mergeStaged(
  context: Context,
  staged: Store,
  { dryRun = false, keepsOwn = false },
): Promise<ImportCounts> {
  const { store, features } = context.project();
  for (const side of [store, staged]) requireAllFeatures(side, features);
  const [tables, erase] = [await loadTables(features), await loadErase(features)];
  const sizeOf = (name: string): number =>
    store.get<{ n: number }>(`SELECT count(*) AS n FROM ${name}`)?.n ?? 0;
  let [counts, hasForgotten]: [ImportCounts, boolean] = [{}, false];
  try {
    store.transaction(() => {
      const before = { notes: sizeOf("notes"), sessions: sizeOf("sessions") };
      hasForgotten = applyTombstones(staged, store, erase);
      const forgotten = Object.entries(before).map(([name, size]) => [name, size - sizeOf(name)] as const);
      applyTombstones(store, staged, erase);
      counts = mergeStores(staged, store, tables, { keepsOwn });
      for (const { name, label } of tables) if (label && counts[name]) counts[name].label = label;
      for (const [name, count] of forgotten) (counts[name] as MergeCounts).removed += count;
      if (dryRun) throw new DryRun();
    });
  } catch (error) {
    if (!(error instanceof DryRun)) throw error;
  }
  if (hasForgotten && !dryRun) await purge(context);
  return counts;
}

export async function fileStartsWith(file: string, text: string): Promise<boolean> {
  await using handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(text.length));
  return buffer.toString() === text;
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

/** Runs `work` on a temporary, fully migrated copy of an export or a snapshot. The file itself is only read. */
export async function withStaged<T>(
  { project, features }: Context,
  file: string,
  work: (staged: Store, repository: RepositoryIdentity | null) => Promise<T>,
): Promise<T> {
  if (!(await fileStartsWith(file, "SQLite format 3"))) {
    using staged = Store.temporary();
    const repository = await readExport(file, staged, schemasOf(features), await loadTables(features));
    return await work(staged, repository);
  }
  using copy = tempFileFor(join(project().location.dataDir, "import"));
  copySnapshot(file, copy.file);
  using staged = Store.open(copy.file);
  staged.use(...schemasOf(features));
  return await work(staged, null);
}
