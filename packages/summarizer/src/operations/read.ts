import { type Context, defineOperation, explain, requireLocation, usageError } from "@lorepin/core-store";
import { currentPause, isInitialized, oneLine, plural } from "@lorepin/core-store/internal";
import * as z from "zod";
import type { CodeMap } from "../code-map.ts";
import { Relations } from "../graph/relations.ts";
import type { SourceFile } from "../indexing/sources.ts";
import { fullName } from "../outline/outline.ts";
import { formatRange } from "../outline/render.ts";
import {
  describe,
  type FileDescription,
  isLarge,
  type RelatedFiles,
  relatedLines,
  renderDescription,
} from "../reading/description.ts";
import {
  type Excerpt,
  parseRange,
  sliceExcerpt,
  splitLines,
  symbolNotFound,
  symbolsNamed,
} from "../reading/excerpts.ts";
import { type FolderOutline, outlineFolder, renderFolder } from "../reading/folder.ts";
import { ServedOutlines } from "../served.ts";
import {
  type CallerKind,
  fromSummaries,
  maxSourceFor,
  optionName,
  showAnnotations,
  targetOf,
  withMap,
} from "./context.ts";
import { splitPlace } from "./place.ts";

/** How many characters are shown of a large file that has no outline. */
const FIRST_PAGE = 6000;

const input = z.object({
  file: z.string().min(1).describe("A file; file#symbol and file:12-40 work too"),
  symbol: z.string().min(1).optional().describe("Its source, with its docs: total, or Cart.total"),
  lines: z.string().optional().describe("12-40, 12, or 12- for the rest"),
  full: z.boolean().default(false).describe("The source, however large"),
  related: z
    .boolean()
    .default(false)
    .describe("All its importers, and the files that usually change with it"),
});

type ReadInput = z.output<typeof input>;

export interface FileReadResult extends Partial<RelatedFiles> {
  path: string;
  lines: number;
  outline?: FileDescription;
  excerpts: Excerpt[];
}

async function readSymbol(
  map: CodeMap,
  source: SourceFile,
  name: string,
  maxCharacters: number,
): Promise<Excerpt[]> {
  const [outline, lines] = [await map.outline(source), splitLines(source.text)];
  const symbols = symbolsNamed(outline, name);
  if (symbols.length === 0) throw symbolNotFound(source.path, outline, name);
  return symbols.map((symbol) => ({
    symbol: fullName(symbol),
    ...sliceExcerpt(
      lines,
      symbol.docStart ?? symbol.start,
      symbol.end,
      Math.max(200, maxCharacters / symbols.length),
    ),
  }));
}

async function readWhole(
  context: Context,
  map: CodeMap,
  source: SourceFile,
  request: ReadInput,
): Promise<Partial<FileReadResult>> {
  const relations = new Relations(map);
  const related = {
    importers: relations.importersOf(source.path),
    changesWith: relations.coChangesOf(source.path),
  };
  if (request.related) return related;
  const lines = splitLines(source.text);
  if (!isLarge(source))
    return { ...related, excerpts: [sliceExcerpt(lines, 1, lines.length, maxSourceFor(context))] };
  const summary = fromSummaries(context, (summaries) => summaries.of(source.hash));
  const outline = describe(source, await map.outline(source), relations, summary);
  const hasOutline = outline.symbols.length + outline.reexports.length > 0;
  return {
    ...related,
    outline,
    excerpts: hasOutline ? [] : [sliceExcerpt(lines, 1, lines.length, FIRST_PAGE)],
  };
}

async function read(context: Context, given: ReadInput): Promise<FileReadResult | FolderOutline> {
  const { file, ...suffix } = splitPlace(context, given.file);
  const request = {
    ...given,
    file,
    lines: given.lines ?? suffix.lines,
    symbol: given.symbol ?? suffix.symbol,
  };
  const ways = (["symbol", "lines", "full", "related"] as const).filter((way) => request[way]);
  if (ways.length > 1)
    throw usageError(
      "read",
      `Give only one of ${ways.map((way) => optionName(context, way)).join(" and ")}.`,
    );
  const target = await targetOf(context, request.file);
  if ("folder" in target) {
    if (ways.length > 0) throw usageError("read", `${oneLine(request.file)} is a folder.`);
    return withMap(context, (map) => outlineFolder(map, target.folder));
  }
  const { source } = target;
  const lines = splitLines(source.text);
  const result = { path: source.path, lines: lines.length, excerpts: [] };
  // Lines come straight from the file, so they do not wait for the index.
  if (request.lines || request.full) {
    const { start, end } = request.lines
      ? parseRange(request.lines, source.path, lines.length)
      : { start: 1, end: lines.length };
    return { ...result, excerpts: [sliceExcerpt(lines, start, end, maxSourceFor(context))] };
  }
  return withMap(context, async (map) => ({
    ...result,
    ...(request.symbol
      ? { excerpts: await readSymbol(map, source, request.symbol, maxSourceFor(context)) }
      : await readWhole(context, map, source, request)),
  }));
}

/** Puts all remarks above the source, so that none can be mistaken for the end of the file. */
function renderExcerpt(
  { path, lines }: FileReadResult,
  excerpt: Excerpt,
  caller: CallerKind,
  notes: string[],
): string[] {
  const { symbol, text, rest, isCut } = excerpt;
  if (lines === 0) return [`${oneLine(path)} is empty.`, ...notes];
  const extent =
    excerpt.end - excerpt.start + 1 === lines ? plural(lines, "line") : `of ${plural(lines, "line")}`;
  const header = [
    `${oneLine(path)}:${formatRange(excerpt)}${symbol ? ` ${oneLine(symbol)}` : ""} (${extent})`,
    ...(isCut ? [`The line is cut after ${text.length} characters.`] : []),
    ...(text.includes("\ufffd") ? ["A \ufffd may stand for bytes that are not UTF-8."] : []),
    ...(rest ? [`For the rest, use ${optionName(caller, "lines")} ${rest.start}-${rest.end}.`] : []),
  ];
  return [...notes, header.join(" "), text.replace(/\n$/, "")];
}

function clipOutline(outline: string, maxCharacters: number): string {
  if (outline.length <= maxCharacters) return outline;
  return `${outline.slice(0, Math.max(outline.lastIndexOf("\n", maxCharacters), maxCharacters - 500))}\nThe outline is cut here; search finds any symbol further down.`;
}

function render(result: FileReadResult, caller: CallerKind, isRelated: boolean): string {
  const { path, outline, excerpts, importers = [], changesWith = [] } = result;
  const related = relatedLines({ importers, changesWith }, isRelated ? 300 : 3);
  if (isRelated)
    return related.join("\n") || `No file imports ${oneLine(path)}, and none usually changes with it.`;
  const notes = [
    ...(outline ? [clipOutline(renderDescription(outline), maxSourceFor(caller))] : []),
    ...related,
  ];
  if (excerpts.length > 0)
    return excerpts.flatMap((excerpt) => renderExcerpt(result, excerpt, caller, notes)).join("\n");
  const [symbol, lines, full] = ["symbol", "lines", "full"].map((name) => optionName(caller, name));
  return [...notes, `This is an outline. For source, use ${symbol}, ${lines} or ${full}.`].join("\n");
}

/** Records the answer for the usage report. A failure only causes a warning. */
function recordServed(context: Context, result: FileReadResult): void {
  const { path, lines, outline, excerpts } = result;
  const isWhole = excerpts.some(({ start, end, rest }) => start === 1 && (rest?.end ?? end) === lines);
  const isOutline = outline !== undefined && excerpts.length === 0;
  if (!(isWhole || isOutline) || !isInitialized(requireLocation(context.cwd))) return;
  try {
    const { store } = context.project();
    if (currentPause(store)) return;
    const served = new ServedOutlines(store);
    if (isOutline) {
      const characters = render(result, context, false).length;
      served.add(null, { path, characters, sourceCharacters: outline.size });
    } else served.recordWholeRead(null, path);
  } catch (error) {
    context.warn(`This reading is missing from the usage report: ${explain(error)}`);
  }
}

/** The `read` operation. With `isToolCall` it behaves as for an agent: its answer and its indexing time are limited. */
export const readOperation = defineOperation({
  name: "read",
  summary: "Read a small file, a large one's outline, or the exact source of a symbol or some lines",
  effect: "read",
  input,
  positional: ["file"],
  async run(context, request) {
    const result = await read(context, request);
    if (!context.isToolCall) return result;
    if ("excerpts" in result) recordServed(context, result);
    await showAnnotations(context, result.path);
    return result;
  },
  render: (result, { related }, _style, caller) =>
    "folders" in result ? renderFolder(result) : render(result, caller, related),
});
