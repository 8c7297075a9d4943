// Merging a staged store into the project's: all of it or nothing.
import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { type Context, draftOf, isLorepinError, LorepinError, Store } from "@lorepin/core-store";
import { type Counts, mergeStores, readExport } from "@lorepin/core-store/exchange";
import type { RepositoryMarks } from "@lorepin/core-store/snapshots";
import { purge } from "../memory/purge.ts";
import { ALL_SCHEMAS } from "./clones.ts";
import { passOnForgetting } from "./forgotten.ts";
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
  { project }: Context,
  file: string,
  work: (staged: Store, repository: RepositoryMarks | null) => Promise<T>,
): Promise<T> {
  if (!fileStartsWith(file, "SQLite format 3")) {
    using staged = Store.temporary();
    return await work(staged, await readExport(file, staged, ALL_SCHEMAS, TABLES));
  }
  using copy = draftOf(join(project().location.dataDir, "import"));
  copySnapshot(file, copy.file);
  using staged = Store.open(copy.file);
  staged.use(...ALL_SCHEMAS);
  return await work(staged, null);
}
