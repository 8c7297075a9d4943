import { posix } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Git, Location } from "@lorepin/core-store";
import pMap from "p-map";
import { type Change, findChanges } from "./changes.ts";
import type { FileRow, FileUpdate, IndexDatabase } from "./database.ts";
import { MAX_INDEXED_BYTES, readIndexable, type Source } from "./sources.ts";
import { Workers } from "./workers.ts";

/** Work is saved this often: an interruption loses little, and other processes get their turn to write. */
const BATCH_MS = 1000;
/** Enough waits for each thread that it does not run dry during a save. */
const QUEUED_PER_THREAD = 16;

export interface RefreshOptions {
  /** Files that are not reached by then wait for the next time. */
  deadline?: number;
  /** Hears how far it is, from 0 to 1. */
  report?(fraction: number): void;
}

export interface Refresh {
  rows: FileRow[];
  /** Texts that the index had never seen. */
  parsed: number;
  /** Files that are new, or have another text. */
  updated: number;
  removed: number;
  pending: number;
}

/** The extension chooses the grammar and the name the main symbol, so the same bytes can have two outlines. */
export const contentKey = ({ hash, path }: Source): string => `${hash} ${posix.basename(path)}`;

const weightOf = ({ size }: Change): number => 1000 + (size > MAX_INDEXED_BYTES ? 0 : size);

function countUpdated(before: FileRow[], after: FileRow[]): number {
  const contents = new Map(before.map(({ path, content }) => [path, content]));
  return after.filter(({ path, content }) => content !== null && content !== contents.get(path)).length;
}

/** Brings the index up to the working tree. */
export async function refreshFiles(
  db: IndexDatabase,
  { root }: Location,
  git: Git,
  options: RefreshOptions,
): Promise<Refresh> {
  const { rows: before, changed, removed } = await findChanges(root, git, () => db.files());
  const counts = { parsed: 0, updated: 0, removed: removed.length, pending: 0 };
  if (changed.length + removed.length === 0) return { ...counts, rows: before };

  const total = changed.reduce((sum, change) => sum + weightOf(change), 0);
  const workers = new Workers(total);
  const batch = { updates: [] as FileUpdate[], removed, since: Date.now(), done: 0, taken: 0 };
  const save = (): void => {
    db.save(batch.updates.splice(0), batch.removed.splice(0));
    batch.since = Date.now();
  };
  const update = async ({ path, stamp, reason }: Change): Promise<FileUpdate> => {
    const source = reason ?? readIndexable(root, path);
    // It was a file a moment ago, so a folder above it is a link. If it has gone instead, the next look tells.
    if (source === "absent") return { path, stamp: "", reason: "link" };
    if (typeof source === "string") return { path, stamp, reason: source };
    const key = contentKey(source);
    if (db.contentOf(key)) return { path, stamp, key };
    counts.parsed++;
    return { path, stamp, key, analysis: await workers.analyse(source) };
  };
  const take = async (change: Change): Promise<void> => {
    if (Date.now() > (options.deadline ?? Number.POSITIVE_INFINITY)) {
      // What the index says of it is out of date, and is dropped until there is time to read it.
      counts.pending++;
      batch.removed.push(change.path);
      return;
    }
    const made = await update(change);
    batch.updates.push(made);
    batch.done += weightOf(change);
    options.report?.(batch.done / total);
    if (Date.now() - batch.since > BATCH_MS) save();
    // Without threads nothing else would get a turn, such as the progress bar or a server's other calls.
    if (++batch.taken % 20 === 0) await nextTurn();
  };
  try {
    await pMap(changed, take, { concurrency: workers.size * QUEUED_PER_THREAD || 1 });
    save();
  } finally {
    await workers.close();
  }
  const rows = db.files();
  return { ...counts, rows, updated: countUpdated(before, rows) };
}
