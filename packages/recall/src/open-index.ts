import { type Context, explain, isLorepinError } from "@lorepin/core-store";
import { plural, withCache } from "@lorepin/core-store/internal";
import { commitSegment } from "./commits.ts";
import { RecallDatabase } from "./database.ts";
import { itemsById, outdatedSegments, writeSegment } from "./index-writer.ts";
import type { IndexSegment, RecallItem } from "./item.ts";
import { memorySegment } from "./memory-files.ts";
import { RECALL_INDEX } from "./schema.ts";
import { noteSegment, storeSegments } from "./segments.ts";

/** FTS5 writes and merges a part of its index at each commit, so short conversations share one. */
const ITEMS_PER_TRANSACTION = 1000;

async function refreshIndex(
  db: RecallDatabase,
  context: Context,
  deadline: number,
  report: (fraction: number) => void,
): Promise<void> {
  const project = context.project();
  const segments = [memorySegment(project), commitSegment(project), ...storeSegments(project)];
  const changed = outdatedSegments(db, segments);
  const unwritten = new Map<IndexSegment, (RecallItem | string)[]>();
  let itemCount = 0;
  const write = (): void => {
    if (unwritten.size === 0) return;
    db.store.transaction(() => {
      for (const [segment, items] of unwritten) writeSegment(db.store, segment, items);
    });
    unwritten.clear();
    itemCount = 0;
  };
  for (const [index, segment] of changed.entries()) {
    if (Date.now() > deadline) {
      context.warn(
        `${plural(changed.length - index, "conversation")} had to be left out, since the index is still being built. The next call goes on with it.`,
      );
      break;
    }
    const { row } = segment;
    try {
      const known = new Set(row && !segment.isConversation ? itemsById(db.store, row).keys() : []);
      const items = await segment.read(known);
      unwritten.set(segment, items);
      itemCount += items.length;
    } catch (error) {
      if (!isLorepinError(error, "GIT_FAILED")) throw error;
      context.warn(`New commits were left out: ${explain(error)}`);
    }
    if (itemCount >= ITEMS_PER_TRANSACTION) write();
    report(index / changed.length);
    await new Promise(setImmediate);
  }
  write();
}

/**
 * Brings the index up to date, then calls `work` with it. A damaged index is rebuilt. Indexing stops soon after
 * `deadline`, and the next call continues it.
 */
export function withRecallIndex<T>(
  context: Context,
  work: (db: RecallDatabase) => T | Promise<T>,
  deadline = Number.POSITIVE_INFINITY,
): Promise<T> {
  const project = context.project();
  return withCache(project.location, RECALL_INDEX, {
    warn: context.warn,
    async work(store) {
      const notes = noteSegment(project);
      const db: RecallDatabase = new RecallDatabase(store, () => {
        if (db.stampOf(notes.name) !== notes.stamp) writeSegment(store, notes, notes.read());
      });
      await context.ui.progress("Indexing memory", (report) => refreshIndex(db, context, deadline, report));
      return work(db);
    },
  });
}
