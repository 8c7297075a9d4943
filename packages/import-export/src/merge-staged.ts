// Merges a staged store into the project's, in one transaction.

import { open } from "node:fs/promises";
import { join } from "node:path";
import type { Context, ExchangeTable, Feature, Project } from "@lorepin/core-store";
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

interface MergeOptions {
  /** Only adds what the project has never had. */
  keepsOwn?: boolean;
  /** Whether the staged rows' writer had all the tombstones that the project has by now, so that they need no erasing. */
  isErased?(): boolean;
}

/** Merges a staged store into the project's. Call it in a transaction, and `purge` afterwards if it `hasForgotten`. */
export type Merge = (staged: Store, options: MergeOptions) => { counts: ImportCounts; hasForgotten: boolean };

/** Loads the features' parts of a merge ahead, since a transaction cannot wait for them. */
export async function loadMerge({ store, features }: Project): Promise<Merge> {
  const [tables, erase] = [await loadTables(features), await loadErase(features)];
  const sizeOf = (name: string): number =>
    store.get<{ n: number }>(`SELECT count(*) AS n FROM ${name}`)?.n ?? 0;
  return (staged, { keepsOwn, isErased }) => {
    for (const side of [store, staged]) requireAllFeatures(side, features);
    const before = { notes: sizeOf("notes"), sessions: sizeOf("sessions") };
    const hasForgotten = applyTombstones(staged, store, erase);
    const forgotten = Object.entries(before).map(([name, size]) => [name, size - sizeOf(name)] as const);
    if (!isErased?.()) applyTombstones(store, staged, erase);
    const counts: ImportCounts = mergeStores(staged, store, tables, { keepsOwn });
    for (const { name, label } of tables) if (label && counts[name]) counts[name].label = label;
    for (const [name, count] of forgotten) (counts[name] as MergeCounts).removed += count;
    return { counts, hasForgotten };
  };
}

export async function mergeStaged(
  context: Context,
  staged: Store,
  { dryRun = false, keepsOwn = false },
): Promise<ImportCounts> {
  const project = context.project();
  const merge = await loadMerge(project);
  let merged: ReturnType<Merge> = { counts: {}, hasForgotten: false };
  try {
    project.store.transaction(() => {
      merged = merge(staged, { keepsOwn });
      if (dryRun) throw new DryRun();
    });
  } catch (error) {
    if (!(error instanceof DryRun)) throw error;
  }
  if (merged.hasForgotten && !dryRun) await purge(context);
  return merged.counts;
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
