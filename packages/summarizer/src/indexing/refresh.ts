import { posix } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Git, Location } from "@lorepin/core-store";
import pMap from "p-map";
import { findChangedFiles, type StaleFile } from "./changes.ts";
import type { FileRow, FileUpdate, IndexDatabase } from "./database.ts";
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

export interface RefreshResult {
  rows: FileRow[];
  /** How many texts were new to the index. */
  parsed: number;
  updated: number;
  removed: number;
  pending: number;
}

/** The key includes the file name, because that selects the grammar and the main symbol of the outline. */
export const contentKey = ({ hash, path }: SourceFile): string => `${hash} ${posix.basename(path)}`;

const weightOf = ({ size }: StaleFile): number => 1000 + (size > MAX_INDEXED_BYTES ? 0 : size);

function countUpdated(before: FileRow[], after: FileRow[]): number {
  const contents = new Map(before.map(({ path, content }) => [path, content]));
  return after.filter(({ path, content }) => content !== null && content !== contents.get(path)).length;
}

export async function refreshFiles(
  db: IndexDatabase,
  { root }: Location,
  git: Git,
  options: RefreshOptions,
): Promise<RefreshResult> {
  const { rows: before, changed, removed } = await findChangedFiles(root, git, () => db.files());
  const counts = { parsed: 0, updated: 0, removed: removed.length, pending: 0 };
  if (changed.length + removed.length === 0) return { ...counts, rows: before };

  const total = changed.reduce((sum, change) => sum + weightOf(change), 0);
  const workers = new WorkerPool(total);
  const batch = { updates: [] as FileUpdate[], removed, since: Date.now(), done: 0, taken: 0 };
  const save = (): void => {
    db.save(batch.updates.splice(0), batch.removed.splice(0));
    batch.since = Date.now();
  };
  const update = async ({ path, stamp, reason }: StaleFile): Promise<FileUpdate> => {
    const source = reason ?? readIndexable(root, path);
    // The file was just found, so a parent folder must be a symlink. If it was deleted, the next refresh sees that.
    if (source === "absent") return { path, stamp: "", reason: "link" };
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
  const rows = db.files();
  return { ...counts, rows, updated: countUpdated(before, rows) };
}
