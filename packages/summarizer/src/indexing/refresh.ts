import { posix } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import pMap from "p-map";
import type { FileChanges } from "./changes.ts";
import type { FileUpdate, IndexDatabase } from "./database.ts";
import { NO_STAMP, type StaleFile } from "./file-state.ts";
import { MAX_INDEXED_BYTES, readIndexable, type SourceFile } from "./sources.ts";
import { WorkerPool } from "./worker-pool.ts";

/** How often results are saved, so that an interruption loses little and other processes can write in between. */
const BATCH_MS = 1000;
/** Enough files are queued to keep each thread busy during a save. */
const QUEUED_PER_THREAD = 16;

export interface RefreshOptions {
  /** Files that are not reached by then wait for the next time. */
  deadline?: number;
  /** Receives the progress, from 0 to 1. */
  report?(fraction: number): void;
}

export interface RefreshCounts {
  /** How many texts were new to the index. */
  parsed: number;
  updated: number;
  removed: number;
  pending: number;
}

/** The key includes the file name, because that selects the grammar and the main symbol of the outline. */
export const contentKey = ({ hash, path }: SourceFile): string => `${hash} ${posix.basename(path)}`;

const weightOf = ({ size }: StaleFile): number => 1000 + (size > MAX_INDEXED_BYTES ? 0 : size);

/** About how many bytes it takes to bring the index up to date. */
export const workOf = ({ changed }: FileChanges): number =>
  changed.reduce((sum, it) => sum + weightOf(it), 0);

export async function refreshFiles(
  db: IndexDatabase,
  root: string,
  changes: FileChanges,
  options: RefreshOptions,
): Promise<RefreshCounts> {
  const { changed, removed } = changes;
  const counts = { parsed: 0, updated: 0, removed: removed.length, pending: 0 };
  if (changed.length + removed.length === 0) return counts;

  const total = workOf(changes);
  const workers = new WorkerPool(total);
  const batch = { updates: [] as FileUpdate[], removed, since: Date.now(), done: 0, taken: 0 };
  const save = (): void => {
    counts.updated += db.save(batch.updates.splice(0), batch.removed.splice(0));
    batch.since = Date.now();
  };
  const update = async ({ path, stamp, reason }: StaleFile): Promise<FileUpdate> => {
    const source = reason ?? readIndexable(root, path);
    // The file was just found, so a parent folder must be a symlink. If it was deleted, the next refresh sees that.
    if (source === "absent") return { path, stamp: NO_STAMP, reason: "link" };
    if (typeof source === "string") return { path, stamp, reason: source };
    const key = contentKey(source);
    if (db.contentOf(key)) return { path, stamp, key };
    counts.parsed++;
    return { path, stamp, key, analysis: await workers.analyse(source) };
  };
  const indexChange = async (change: StaleFile): Promise<void> => {
    if (Date.now() > (options.deadline ?? Number.POSITIVE_INFINITY)) {
      // Drop the outdated entry until there is time to read the file.
      counts.pending++;
      batch.removed.push(change.path);
      return;
    }
    const updated = await update(change);
    batch.updates.push(updated);
    batch.done += weightOf(change);
    options.report?.(batch.done / total);
    if (Date.now() - batch.since > BATCH_MS) save();
    // Yield to the event loop, or parsing on this thread would block the progress bar and other requests.
    if (++batch.taken % 20 === 0) await nextTurn();
  };
  try {
    await pMap(changed, indexChange, { concurrency: workers.size * QUEUED_PER_THREAD || 1 });
    save();
  } finally {
    await workers.close();
  }
  return counts;
}
