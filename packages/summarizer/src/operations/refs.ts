import { type Context, defineOperation, refusal, usageError } from "@lorepin/core-store";
import { clip, coversPath, oneLine } from "@lorepin/core-store/internal";
import * as z from "zod";
import type { CodeMap } from "../code-map.ts";
import type { SourceFile } from "../indexing/sources.ts";
import { nameNotFound } from "../names/unique.ts";
import { listLine } from "../outline/render.ts";
import { normalizeName, parseRange, splitLines, symbolNotFound } from "../reading/excerpts.ts";
import type { ReadTarget } from "../reading/open.ts";
import { dialectOf } from "../refs/dialects/registry.ts";
import { findUses, type Use, type UseReport, type UseSummary } from "../refs/find.ts";
import { renderUses } from "../refs/render.ts";
import { CachingResolver } from "../refs/resolve/resolver.ts";
import { queryAtLine } from "../refs/targets.ts";
import { optionName, targetOf, warnOfOtherRepositories, withMap } from "./context.ts";
import { looksLikeName, type Place, pathExists, splitPlace } from "./place.ts";

const MAX_NAME = 1000;

/** `--json` prints the list alone. The text also says what was ruled out. */
export type Uses = Use[] & { summary: UseSummary };

const pathOf = (target: ReadTarget): string => ("folder" in target ? target.folder : target.source.path);

function usesOfName(map: CodeMap, name: string, folder = ""): UseReport {
  const report = findUses(map, { name, path: folder });
  if (report.definitions.length > 0 || (report.uses.length > 0 && folder === "")) return report;
  const [elsewhere] = listLine("The word is only in", report.otherFiles, 3);
  const problem = folder ? `Nothing in ${oneLine(folder)} defines` : "No indexed code defines or uses";
  throw nameNotFound(
    map,
    name,
    `${problem} ${oneLine(name)}.`,
    elsewhere ? `${elsewhere}.` : "Search for it by words.",
  );
}

async function usesAtPlace(
  map: CodeMap,
  source: SourceFile,
  { lines, symbol = "" }: Place,
): Promise<UseReport> {
  const { path, text } = source;
  if (!dialectOf(path, text))
    throw refusal(
      `${oneLine(path)} is not in a language that refs knows.`,
      "Give the name alone, or search for it.",
    );
  const resolver = new CachingResolver(map);
  const file = resolver.open(path);
  if (!file)
    throw refusal(
      `${oneLine(path)} is not in the index.`,
      "It may be generated or very large. Give the name alone.",
    );
  const line = lines ? parseRange(lines, path, splitLines(text).length).start : undefined;
  const query = line ? queryAtLine(file, line) : { path, name: normalizeName(symbol) };
  if (!query)
    throw refusal(`Line ${line} of ${oneLine(path)} is in no definition.`, "Name a symbol: file#symbol.");
  const report = findUses(map, query, resolver);
  if (report.definitions.length === 0)
    throw symbolNotFound(path, file.outline, query.name, "Give the name alone.");
  return report;
}

/** Checks the request, and returns the search to run once the map is open. */
async function prepare(
  context: Context,
  given: string,
): Promise<(map: CodeMap) => UseReport | Promise<UseReport>> {
  const name = normalizeName(given);
  const place = splitPlace(context, given);
  // `Cart#total` is a name, unless there is a file called Cart.
  if (looksLikeName(name) && !((place.symbol || place.lines) && pathExists(context, place.file)))
    return (map) => usesOfName(map, name);
  const { symbol, lines } = place;
  if (!symbol && !lines) {
    const hint = pathExists(context, given)
      ? `read with ${optionName(context, "related")} lists a file's importers.`
      : "";
    throw usageError(
      "refs",
      `${oneLine(clip(given, 100))} is not a name, file#symbol or file:line. ${hint}`.trim(),
    );
  }
  const target = await targetOf(context, place.file);
  if ("source" in target) return (map) => usesAtPlace(map, target.source, place);
  if (!symbol) throw usageError("refs", `${oneLine(place.file)} is a folder.`);
  return (map) => usesOfName(map, normalizeName(symbol), target.folder);
}

export const refs = defineOperation({
  name: "refs",
  summary: "List the uses of a function, method, type or constant",
  effect: "read",
  input: z.object({
    name: z.string().trim().min(1).max(MAX_NAME).describe("total, Cart.total, file#symbol or file:12"),
    path: z.string().optional().describe("Only the uses in this folder or file"),
    full: z.boolean().default(false).describe("Every use with its line's text, however many there are"),
  }),
  positional: ["name"],
  async run(context, { name, path }): Promise<Uses> {
    const search = await prepare(context, name);
    const within = path ? pathOf(await targetOf(context, path)) : "";
    const { uses, ...summary } = await withMap(context, (map) => {
      warnOfOtherRepositories(context, map, within);
      return search(map);
    });
    const otherFiles = summary.otherFiles.filter((it) => coversPath(within, it));
    return Object.assign(
      uses.filter((use) => coversPath(within, use.path)),
      { summary: { ...summary, otherFiles } },
    );
  },
  render: (uses, { name, path, full }, _style, caller) =>
    renderUses(uses, uses.summary, {
      name,
      isNarrowed: Boolean(path),
      isFull: full,
      howToNarrow: `For the lines, give a file or folder as ${optionName(caller, "path")}${caller.isToolCall ? "" : ", or use --full"}.`,
    }),
});
