// Makes the answer for the files that were selected, within one limit on its size.
import type { Context } from "@lorepin/core-store";
import type { CodeMap } from "../code-map.ts";
import { Relations } from "../graph/relations.ts";
import { uncheckedImporters } from "../graph/unchecked.ts";
import { outlineOf } from "../indexing/outline-of.ts";
import { describe, isLarge } from "../reading/description.ts";
import { lineSizes, type Part, sliceExcerpt } from "../reading/excerpts.ts";
import { fromSummaries, maxSourceFor, withMap, withMapIfQuick } from "./context.ts";
import type { FileReadResult } from "./read-answer.ts";
import type { SelectedFile } from "./read-selection.ts";

/** How many characters are shown of a large file that has no outline. */
const FIRST_PAGE = 6000;
const MIN_EXCERPT = 200;

type Overview = Omit<FileReadResult, "path" | "lines" | "excerpts">;

function relatedTo(relations: Relations, path: string): Overview {
  return { importers: relations.importersOf(path), changesWith: relations.coChangesOf(path) };
}

/** What is said of a whole file besides its source. Without a map, that is only its outline. */
async function overviewsOf(
  context: Context,
  files: SelectedFile[],
  map?: CodeMap,
): Promise<Map<SelectedFile, Overview>> {
  const relations = map && new Relations(map);
  const overviews = new Map<SelectedFile, Overview>();
  for (const file of files) {
    const { source } = file;
    const overview = relations
      ? relatedTo(relations, source.path)
      : { importers: [], changesWith: [], unchecked: ["any file, since the index is not up to date"] };
    if (isLarge(source)) {
      const summary = fromSummaries(context, (summaries) => summaries.of(source.hash));
      overview.outline = describe(
        source,
        await (map ? map.outline(source) : outlineOf(source)),
        relations,
        summary,
      );
    }
    overviews.set(file, overview);
  }
  return overviews;
}

/** The largest size that each can have within the total, where those that need less leave more for the others. */
function fairShare(sizes: number[], total: number): number {
  let left = total;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = left / (sizes.length - index);
    if (size > share) return Math.max(MIN_EXCERPT, Math.floor(share));
    left -= size;
  }
  return Number.POSITIVE_INFINITY;
}

function partsShown({ lines, parts, isWhole }: SelectedFile, { outline }: Overview = {}): Part[] {
  const hasOutline = outline && outline.symbols.length + outline.reexports.length > 0;
  const showsAll = isWhole && !hasOutline && !(outline && parts.length > 0);
  return showsAll ? [{ start: 1, end: lines.length }] : parts;
}

/** Unless `isFull`, a whole file comes with its related files, and a large one as its outline. */
export async function readContents(
  context: Context,
  files: SelectedFile[],
  isFull: boolean,
): Promise<FileReadResult[]> {
  // Among several files, only an outline has room for what the index knows.
  const described = files.filter(
    ({ source, isWhole }) => isWhole && !isFull && (files.length === 1 || isLarge(source)),
  );
  let overviews =
    described.length > 0
      ? await withMapIfQuick(context, (map) => overviewsOf(context, described, map))
      : new Map<SelectedFile, Overview>();
  if (!overviews) {
    context.warn("Importers are left out until a search brings the index up to date.");
    overviews = await overviewsOf(context, described);
  }
  const shown = files.map((file) => ({
    ...file,
    overview: overviews.get(file),
    parts: partsShown(file, overviews.get(file)),
  }));
  const sizes = shown.flatMap(({ lines, parts }) =>
    parts.map((part) => lineSizes(lines, part).reduce((a, b) => a + b, 0)),
  );
  // Each outline may take one file's share of the limit.
  const outlines = shown.filter(({ parts }) => parts.length === 0).length;
  const share = fairShare(sizes, maxSourceFor(context) * (1 - outlines / files.length));
  return shown.map(({ source, lines, parts, overview }) => {
    const isFirstPage = overview?.outline?.symbols.length === 0;
    const excerpts = parts.map((part) =>
      sliceExcerpt(lines, part, isFirstPage ? Math.min(share, FIRST_PAGE) : share),
    );
    return { path: source.path, lines: lines.length, excerpts, notebook: source.notebook, ...overview };
  });
}

/** Here the importers are the question, so this waits for the index. */
export function readRelated(context: Context, files: SelectedFile[]): Promise<FileReadResult[]> {
  return withMap(context, (map) => {
    const relations = new Relations(map);
    return files.map(({ source: { path }, lines }) => ({
      path,
      lines: lines.length,
      excerpts: [],
      ...relatedTo(relations, path),
      unchecked: [...uncheckedImporters(map, path)],
    }));
  });
}
