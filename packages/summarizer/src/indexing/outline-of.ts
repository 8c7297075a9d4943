import { existsSync } from "node:fs";
import type { Location } from "@lorepin/core-store";
import { cacheFile, isReadOnly, withCache } from "@lorepin/core-store/internal";
import { emptyOutline, type Outline } from "../outline/outline.ts";
import { IndexDatabase } from "./database.ts";
import { contentKey } from "./refresh.ts";
import { MAX_INDEXED_BYTES, type SourceFile } from "./sources.ts";
import { CODE_INDEX } from "./tables.ts";
import { analyseInProcess } from "./worker-pool.ts";

function storedOutline(source: SourceFile, db: IndexDatabase): Outline | undefined {
  const content = db.contentOf(contentKey(source));
  return content ? db.outline(content) : undefined;
}

/** Outlines a text. With `db`, a text that the index has is not parsed again. */
export async function outlineOf(source: SourceFile, db?: IndexDatabase): Promise<Outline> {
  const stored = db && storedOutline(source, db);
  if (stored) return stored;
  if (source.text.length > MAX_INDEXED_BYTES) return emptyOutline("text", source.text);
  return JSON.parse((await analyseInProcess(source)).outline);
}

/** Asks the index as it stands, if there is one. Outlines are stored by their text, so none is out of date. */
export async function indexedOutline(
  location: Location,
  source: SourceFile,
  warn: (text: string) => void,
): Promise<Outline | undefined> {
  // The copy that is made of a read-only index takes longer than a parse.
  if (!existsSync(cacheFile(location, CODE_INDEX)) || isReadOnly(location.dataDir)) return undefined;
  return withCache(location, CODE_INDEX, {
    warn,
    work: async (store) => storedOutline(source, new IndexDatabase(store, location.worktree)),
  });
}

/** Outlines a text, with the index's help if it has that text. */
export const outlineIn = async (
  location: Location,
  source: SourceFile,
  warn: (text: string) => void,
): Promise<Outline> => (await indexedOutline(location, source, warn)) ?? outlineOf(source);
