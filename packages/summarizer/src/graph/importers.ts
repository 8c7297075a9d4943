// Finds one file's importers without the whole graph: the index names the files that could be, and only those are resolved.
import { posix } from "node:path";
import type { CodeMap } from "../code-map.ts";
import { UNNAMED_IMPORT } from "../indexing/link-words.ts";
import type { FileLinks } from "../indexing/links.ts";
import { CODE_LANGUAGES } from "../languages/registry.ts";
import { importGraph } from "./imports.ts";

/** These stand for their folder, or for their whole package. */
const ENTRY_POINTS = new Set(["index", "__init__", "mod", "lib"]);

/** An import of the file has one of these names in it, unless it names nothing. */
function namesOf(map: CodeMap, path: string, { defines }: FileLinks): string[] {
  const folders = path.split("/");
  const stem = folders.pop()?.match(/[^.]+/)?.[0] ?? "";
  return [
    stem,
    ...(ENTRY_POINTS.has(stem) ? folders : []),
    ...(defines?.filter((name) => /[^\W_]|\P{ASCII}/u.test(name)) ?? map.importPaths.aliasNamesOf(path)),
  ];
}

/** Gives the same as the whole graph does for this path. Excluded files are among the importers. */
export function findImporters(map: CodeMap, path: string): string[] {
  const own = map.db.linksOf(path);
  if (!own) return [];
  const { importScope, resolveImport } = CODE_LANGUAGES.find(({ name }) => name === own.language) ?? {};
  const named = map.db.linksWith(namesOf(map, path, own));
  // An import that names nothing leads to the importer's own folder, or to one above it.
  const unnamed =
    importScope && !resolveImport ? [] : map.db.linksWith([UNNAMED_IMPORT], posix.dirname(path));
  const candidates = new Map([...named, ...unnamed]);
  const importers = importGraph(candidates, () => map.importPaths, new Map([[path, own]])).get(path);
  return importers?.sort() ?? [];
}
