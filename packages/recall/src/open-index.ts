import { type Context, explain, isLorepinError } from "@lorepin/core-store";
import { plural, withCache } from "@lorepin/core-store/internal";
import { commitSegment } from "./commits.ts";
import { RecallDatabase } from "./database.ts";
import { itemsById, outdatedSegments, writeSegment } from "./index-writer.ts";
import { memorySegment } from "./memory-files.ts";
import { RECALL_INDEX } from "./schema.ts";
import { noteSegment, storeSegments } from "./segments.ts";

async function refreshIndex(
  db: RecallDatabase,
  context: Context,
  deadline: number,
  report: (fraction: number) => void,
): Promise<void> {
  const project = context.project();
  const segments = [memorySegment(project), commitSegment(project), ...storeSegments(project)];
  const changed = outdatedSegments(db, segments);
  for (const [index, segment] of changed.entries()) {
    if (Date.now() > deadline)
      return context.warn(
        `${plural(changed.length - index, "conversation")} had to be left out, since the index is still being built. The next call goes on with it.`,
      );
    const { row } = segment;
    try {
      const known = new Set(row && !segment.isConversation ? itemsById(db.store, row).keys() : []);
      writeSegment(db.store, segment, await segment.read(known));
    } catch (error) {
      if (!isLorepinError(error, "GIT_FAILED")) throw error;
      context.warn(`New commits were left out: ${explain(error)}`);
    }
    report(index / changed.length);
    await new Promise(setImmediate);
  }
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
