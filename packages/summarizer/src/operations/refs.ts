import { type Context, defineOperation, refusal, usageError } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import * as z from "zod";
import type { CodeMap } from "../code-map.ts";
import type { SourceFile } from "../indexing/sources.ts";
import { nameNotFound } from "../names/unique.ts";
import { listLine } from "../outline/render.ts";
import { normalizeName, parseRange, splitLines, symbolNotFound } from "../reading/excerpts.ts";
import type { ReadTarget } from "../reading/open.ts";
import { dialectOf } from "../refs/dialects/registry.ts";
import { findUses } from "../refs/find.ts";
import { renderUses } from "../refs/render.ts";
import { CachingResolver } from "../refs/resolve/resolver.ts";
import { queryAtLine } from "../refs/targets.ts";
import type { Use, UseReport, UseSummary } from "../refs/uses.ts";
import { optionName, targetOf, warnOfOtherRepositories, withMap } from "./context.ts";
import { isWrittenLikeName, type Place, pathExists, splitPlace } from "./place.ts";

const MAX_NAME = 1000;

/** `--json` prints the list alone. The text also says what was ruled out. */
export type Uses = Use[] & { summary: UseSummary };

const pathOf = (target: ReadTarget): string => ("folder" in target ? target.folder : target.source.path);

function usesOfName(map: CodeMap, name: string, within: string, folder = ""): UseReport {
  const report = findUses(map, { name, path: folder, within });
  if (report.definitions.length > 0 || (report.uses.length > 0 && folder === "")) return report;
  const [elsewhere] = listLine("The word is in", report.otherFiles, 3);
  const problem = folder
    ? `Nothing in ${oneLine(folder)} defines ${oneLine(name)}.`
    : `No definition of ${oneLine(name)} was found, and no code${within && ` in ${oneLine(within)}`} that has it.`;
  throw nameNotFound(map, name, problem, elsewhere ? `${elsewhere}.` : "Search for it by words.");
}

function usesAtPlace(
  map: CodeMap,
  { path, text }: SourceFile,
  { lines, symbol = "" }: Place,
  within: string,
): UseReport {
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
  const report = findUses(map, { ...query, within }, resolver);
  if (report.definitions.length === 0)
    throw symbolNotFound(path, file.outline, query.name, "Give the name alone.");
  return report;
}

/** Checks the request, and returns the search to run once the map is open. */
async function prepare(
  context: Context,
  given: string,
  within: string,
): Promise<(map: CodeMap) => UseReport> {
  const name = normalizeName(given);
  const place = splitPlace(context, given);
  const { file, symbol, lines } = place;
  // `Cart#total` and `Log.go` are names, unless there is such a file. A word alone is always one.
  const namesFile = (symbol || lines || file.includes(".")) && pathExists(context, file);
  const isPlace = namesFile || (symbol && file.includes("."));
  if (isWrittenLikeName(name) && !isPlace) return (map) => usesOfName(map, name, within);
  if (!symbol && !lines) {
    const hint = pathExists(context, given)
      ? ` read with ${optionName(context, "related")} lists a file's importers.`
      : "";
    throw usageError("refs", `${oneLine(clip(given, 100))} is not a name, file#symbol or file:line.${hint}`);
  }
  const target = await targetOf(context, file);
  if ("source" in target) return (map) => usesAtPlace(map, target.source, place, within);
  if (!symbol) throw usageError("refs", `${oneLine(file)} is a folder.`);
  return (map) => usesOfName(map, normalizeName(symbol), within, target.folder);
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
    const within = path ? pathOf(await targetOf(context, path)) : "";
    const search = await prepare(context, name, within);
    const { uses, ...summary } = await withMap(context, (map) => {
      warnOfOtherRepositories(context, map, within);
      return search(map);
    });
    return Object.assign(uses, { summary });
  },
  render: (uses, { name, path, full }, _style, caller) =>
    renderUses(uses, uses.summary, {
      name,
      isNarrowed: Boolean(path),
      isFull: full,
      howToNarrow: `For the lines, give a file or folder as ${optionName(caller, "path")}${caller.isToolCall ? "" : ", or use --full"}.`,
    }),
});
