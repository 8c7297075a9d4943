import { MAX_INDEXED_BYTES, type SourceFile } from "../indexing/sources.ts";
import { analyseInProcess } from "../indexing/worker-pool.ts";
import { emptyOutline, type Outline } from "../outline/outline.ts";

/** Outlines a text without the index. */
export const outlineOf = async (source: SourceFile): Promise<Outline> =>
  source.text.length > MAX_INDEXED_BYTES
    ? emptyOutline("text", source.text)
    : JSON.parse((await analyseInProcess(source)).outline);
