import { statSync } from "node:fs";
import { join } from "node:path";
import { type Context, defineOperation, explain, requireLocation, usageError } from "@lorepin/core-store";
import { currentPause, findPath, isInitialized } from "@lorepin/core-store/internal";
import * as z from "zod";
import { type FolderOutline, outlineFolder, renderFolder } from "../reading/folder.ts";
import { recordFilesShown } from "../seen.ts";
import { ServedOutlines } from "../served.ts";
import { baseFolders, optionName, showAnnotations, targetOf, withMap } from "./context.ts";
import { type Place, splitPlace, splitPlaces } from "./place.ts";
import { type FileReadResult, filesOf, isOnlyOutline, renderAnswer, showsWholeFile } from "./read-answer.ts";
import { readContents, readRelated } from "./read-contents.ts";
import { Selection } from "./read-selection.ts";

/** More words than this are not a list of places. */
const MAX_WORDS = 60;

const input = z.object({
  file: z.string().min(1).describe("A file, file#symbol, file:12-40 or a unique name; or several of them"),
  symbol: z
    .string()
    .min(1)
    .optional()
    .describe("Print this symbol with its docs: total, Cart.total, or several with commas"),
  lines: z.string().optional().describe("Print these lines: 12-40, 12, or 12- for the rest of the file"),
  full: z.boolean().default(false).describe("Print the whole source, however large"),
  related: z
    .boolean()
    .default(false)
    .describe("Also list the files that import it, and those that usually change with it"),
});

type ReadInput = z.output<typeof input>;

async function placesOf(
  context: Context,
  selection: Selection,
  { file, symbol, lines }: ReadInput,
): Promise<Place[]> {
  if (
    [file, symbol, lines]
      .join(" ")
      .split(/[\s,]+/)
      .filter(Boolean).length > MAX_WORDS
  )
    throw usageError("read", `That is over ${MAX_WORDS} words, which is too much for one call.`);
  const whole = splitPlace(context, file);
  if (symbol || lines)
    return [{ file: whole.file, symbol: symbol ?? whole.symbol, lines: lines || whole.lines }];
  const places = splitPlaces(context, file);
  // A heading such as "Edit package.json" only looks like a list.
  return places.length === 0 || (places.length > 1 && (await selection.has(whole))) ? [whole] : places;
}

async function read(context: Context, request: ReadInput): Promise<FileReadResult | FolderOutline> {
  const { symbol, lines, full, related } = request;
  const found = findPath(request.file, baseFolders(context));
  if (found && statSync(found).isDirectory() && !(symbol || lines || full || related)) {
    const target = await targetOf(context, request.file);
    if ("folder" in target) return withMap(context, (map) => outlineFolder(map, target.folder));
  }
  const selection = new Selection(context);
  for (const place of await placesOf(context, selection, request)) {
    const ways = (["symbol", "lines", "full", "related"] as const).filter(
      (way) => ({ ...request, ...place })[way],
    );
    if (ways.length > 1)
      throw usageError(
        "read",
        `Give only one of ${ways.map((way) => optionName(context, way)).join(" and ")}.`,
      );
    await selection.add(place, full || related);
  }
  const files = await selection.finish();
  const [first, ...others] = await (related
    ? readRelated(context, files)
    : readContents(context, files, full));
  return { ...(first as FileReadResult), ...(others.length > 0 && { others }) };
}

const showsAll = ({ excerpts, lines }: FileReadResult): boolean =>
  excerpts.some(({ symbol: _, ...excerpt }) => showsWholeFile(excerpt, lines));

/** Records the answer for the usage report, and for the hook that follows the call. A failure only causes a warning. */
function recordAnswer(context: Context, request: string, files: FileReadResult[]): void {
  const location = requireLocation(context.cwd);
  const named = findPath(splitPlace(context, request).file, baseFolders(context));
  const isOneFile = files.every(({ path }) => named === join(location.root, path));
  const counted = files.filter((file) => showsAll(file) || isOnlyOutline(file));
  if ((isOneFile && counted.length === 0) || !isInitialized(location)) return;
  try {
    const { store } = context.project();
    if (currentPause(store)) return;
    if (!isOneFile)
      recordFilesShown(
        store,
        request,
        files.map(({ path }) => path),
      );
    const served = new ServedOutlines(store);
    for (const file of counted) {
      const { path, outline } = file;
      if (!outline || showsAll(file)) served.recordWholeRead(null, path);
      else
        served.add(null, {
          path,
          characters: renderAnswer(file, context).length,
          sourceCharacters: outline.size,
        });
    }
  } catch (error) {
    context.warn(`This reading was not recorded for cues and the usage report: ${explain(error)}`);
  }
}

/** The `read` operation. With `isToolCall` it behaves as for an agent: its answer and its indexing time are limited. */
export const readOperation = defineOperation({
  name: "read",
  summary: "Print a symbol, some lines or a file; a large file is shown as an outline",
  effect: "read",
  input,
  positional: ["file..."],
  async run(context, request) {
    const result = await read(context, request);
    if (!context.isToolCall) return result;
    if ("excerpts" in result) recordAnswer(context, request.file, filesOf(result));
    for (const { path } of "excerpts" in result ? filesOf(result) : [result])
      await showAnnotations(context, path);
    return result;
  },
  render: (result, { related }, _style, caller) =>
    "folders" in result ? renderFolder(result) : renderAnswer(result, caller, related),
});
