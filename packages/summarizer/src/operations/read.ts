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
import { findFile } from "../reading/open.ts";
import { ServedOutlines } from "../served.ts";
import {
  AGENT,
  type Asker,
  askerOf,
  foldersOf,
  fromSummaries,
  targetOf,
  tellAboutFile,
  withMap,
} from "./context.ts";

/** Of a large file that has no outline. */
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

type Request = z.output<typeof input>;

export interface Reading extends Partial<RelatedFiles> {
  path: string;
  lines: number;
  outline?: FileDescription;
  excerpts: Excerpt[];
}

/** A file whose name really has a # or a colon comes first. */
function withSuffix(context: Context, asker: Asker, request: Request): Request {
  if (findFile(request.file, foldersOf(context, requireLocation(context.cwd), asker))) return request;
  const [, file, lines, symbol] =
    request.file.match(/^(.+?)(?:(?::|#(?=L\d))(L?\d+(?:-L?\d*)?)(?::\d+)?|#([^/]+))$/) ?? [];
  return file
    ? { ...request, file, lines: request.lines ?? lines, symbol: request.symbol ?? symbol }
    : request;
}

async function readSymbol(
  map: CodeMap,
  source: SourceFile,
  name: string,
  { room }: Asker,
): Promise<Excerpt[]> {
  const [outline, lines] = [await map.outline(source), splitLines(source.text)];
  const symbols = symbolsNamed(outline, name);
  if (symbols.length === 0) throw symbolNotFound(source.path, outline, name);
  return symbols.map((symbol) => ({
    symbol: fullName(symbol),
    ...sliceExcerpt(lines, symbol.docStart ?? symbol.start, symbol.end, Math.max(200, room / symbols.length)),
  }));
}

async function readWhole(
  context: Context,
  asker: Asker,
  map: CodeMap,
  source: SourceFile,
  request: Request,
): Promise<Partial<Reading>> {
  const relations = new Relations(map);
  const related = {
    importers: relations.importersOf(source.path),
    changesWith: relations.coChangesOf(source.path),
  };
  if (request.related) return related;
  const lines = splitLines(source.text);
  if (!isLarge(source)) return { ...related, excerpts: [sliceExcerpt(lines, 1, lines.length, asker.room)] };
  const summary = fromSummaries(context, (summaries) => summaries.of(source.hash));
  const outline = describe(source, await map.outline(source), relations, summary);
  const hasOutline = outline.symbols.length + outline.reexports.length > 0;
  return {
    ...related,
    outline,
    excerpts: hasOutline ? [] : [sliceExcerpt(lines, 1, lines.length, FIRST_PAGE)],
  };
}

async function read(context: Context, asker: Asker, given: Request): Promise<Reading | FolderOutline> {
  const request = withSuffix(context, asker, given);
  const ways = (["symbol", "lines", "full", "related"] as const).filter((way) => request[way]);
  if (ways.length > 1) throw usageError("read", `Give only one of ${ways.map(asker.option).join(" and ")}.`);
  const target = await targetOf(context, asker, request.file);
  if ("folder" in target) {
    if (ways.length > 0) throw usageError("read", `${oneLine(request.file)} is a folder.`);
    return withMap(context, asker, (map) => outlineFolder(map, target.folder));
  }
  const { source } = target;
  const lines = splitLines(source.text);
  const reading = { path: source.path, lines: lines.length, excerpts: [] };
  // Lines come straight from the file, so they do not wait for the index.
  if (request.lines || request.full) {
    const { start, end } = request.lines
      ? parseRange(request.lines, source.path, lines.length)
      : { start: 1, end: lines.length };
    return { ...reading, excerpts: [sliceExcerpt(lines, start, end, asker.room)] };
  }
  return withMap(context, asker, async (map) => ({
    ...reading,
    ...(request.symbol
      ? { excerpts: await readSymbol(map, source, request.symbol, asker) }
      : await readWhole(context, asker, map, source, request)),
  }));
}

/** All that is not source stands in the lines above it, so that nothing of ours can be taken for the file's end. */
function renderExcerpt(
  { path, lines }: Reading,
  excerpt: Excerpt,
  { option }: Asker,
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
    ...(rest ? [`For the rest, use ${option("lines")} ${rest.start}-${rest.end}.`] : []),
  ];
  return [...notes, header.join(" "), text.replace(/\n$/, "")];
}

function fitted(outline: string, { room }: Asker): string {
  if (outline.length <= room) return outline;
  return `${outline.slice(0, Math.max(outline.lastIndexOf("\n", room), room - 500))}\nThe outline is cut here; search finds any symbol further down.`;
}

function render(reading: Reading, asker: Asker, isRelated: boolean): string {
  const { path, outline, excerpts, importers = [], changesWith = [] } = reading;
  const related = relatedLines({ importers, changesWith }, isRelated ? 300 : 3);
  if (isRelated)
    return related.join("\n") || `No file imports ${oneLine(path)}, and none usually changes with it.`;
  const notes = [...(outline ? [fitted(renderDescription(outline), asker)] : []), ...related];
  if (excerpts.length > 0)
    return excerpts.flatMap((excerpt) => renderExcerpt(reading, excerpt, asker, notes)).join("\n");
  const [symbol, lines, full] = ["symbol", "lines", "full"].map(asker.option);
  return [...notes, `This is an outline. For source, use ${symbol}, ${lines} or ${full}.`].join("\n");
}

/** An agent gets its answer even if this cannot be noted. */
function noteServed(context: Context, reading: Reading): void {
  const { path, lines, outline, excerpts } = reading;
  const isWhole = excerpts.some(({ start, end, rest }) => start === 1 && (rest?.end ?? end) === lines);
  const isOutline = outline !== undefined && excerpts.length === 0;
  if (!(isWhole || isOutline) || !isInitialized(requireLocation(context.cwd))) return;
  try {
    const { store } = context.project();
    if (currentPause(store)) return;
    const served = new ServedOutlines(store);
    if (!isOutline) served.noteWholeRead(null, path);
    else
      served.add(null, {
        path,
        characters: render(reading, AGENT, false).length,
        sourceCharacters: outline.size,
      });
  } catch (error) {
    context.warn(`This reading is missing from the usage report: ${explain(error)}`);
  }
}

/** The `read` command. */
export const readOperation = defineOperation({
  name: "read",
  summary: "Read a small file, a large one's outline, or the exact source of a symbol or some lines",
  effect: "read",
  input,
  positional: ["file"],
  async run(context, request) {
    const result = await read(context, askerOf(context), request);
    if (!context.isToolCall) return result;
    if ("excerpts" in result) noteServed(context, result);
    await tellAboutFile(context, result.path);
    return result;
  },
  render: (result, { related }, _style, caller) =>
    "folders" in result ? renderFolder(result) : render(result, askerOf(caller), related),
});
