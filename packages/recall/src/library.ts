// Opens the index of recall, up to date.
import { explain, isLorepinError, type Project } from "@lorepin/core-store";
import { plural, withCache } from "@lorepin/core-store/internal";
import { commitShelf } from "./commits.ts";
import { RecallDatabase } from "./database.ts";
import type { Shelf } from "./item.ts";
import { memoryShelf } from "./memory-files.ts";
import { RECALL_INDEX } from "./schema.ts";
import { noteShelf, storeShelves } from "./shelves.ts";
import { drop, fill, idsOn } from "./shelving.ts";

export interface LibraryOptions {
  /** Changes whenever a branch moves. Without it, commits are not searched. */
  tips?: string;
  /** Where coding agents keep their own memories of this project. */
  memoryFolders?: string[];
  /** Indexing stops soon after this moment, and the next call goes on from there. */
  deadline?: number;
  progress?<T>(work: (report: (fraction: number) => void) => Promise<T>): Promise<T>;
  warn(text: string): void;
}

async function refill(
  db: RecallDatabase,
  shelves: Shelf[],
  options: LibraryOptions,
  report?: (fraction: number) => void,
): Promise<void> {
  const rows = new Map(db.shelves().map((row) => [row.name, row]));
  const names = new Set(shelves.map(({ name }) => name));
  for (const row of rows.values()) if (!names.has(row.name)) drop(db.store, row);
  const changed = shelves.filter(({ name, stamp }) => rows.get(name)?.stamp !== stamp);
  for (const [index, shelf] of changed.entries()) {
    if (Date.now() > (options.deadline ?? Number.POSITIVE_INFINITY))
      return options.warn(
        `${plural(changed.length - index, "conversation")} had to be left out, since the index is still being built. The next call goes on with it.`,
      );
    const row = rows.get(shelf.name);
    try {
      fill(
        db.store,
        shelf,
        await shelf.read(row && !shelf.isConversation ? idsOn(db.store, row) : new Set()),
      );
    } catch (error) {
      if (!isLorepinError(error, "GIT_FAILED")) throw error;
      options.warn(`New commits were left out: ${explain(error)}`);
    }
    report?.(index / changed.length);
    await new Promise(setImmediate);
  }
}

/** Gives `work` the index, with all that the store holds now. A damaged one is built again. */
export function withLibrary<T>(
  project: Project,
  options: LibraryOptions,
  work: (db: RecallDatabase) => T | Promise<T>,
): Promise<T> {
  const { tips, memoryFolders = [], progress = (run) => run(() => undefined), warn } = options;
  return withCache(project.location, RECALL_INDEX, {
    warn,
    async work(store) {
      const notes = noteShelf(project);
      const db: RecallDatabase = new RecallDatabase(store, () => {
        if (db.stampOf(notes.name) !== notes.stamp) fill(store, notes, notes.read());
      });
      const outside = [
        memoryShelf(project.store, memoryFolders),
        ...(tips === undefined ? [] : [commitShelf(project, tips)]),
      ];
      await progress((report) => refill(db, [...outside, ...storeShelves(project)], options, report));
      return work(db);
    },
  });
}
