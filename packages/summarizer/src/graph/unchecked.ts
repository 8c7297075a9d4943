// Says what was not looked at for a file's importers, so that finding none is not reported as there being none.
import { posix } from "node:path";
import { plural, tally } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { isMarkdown, languageOf } from "../languages/registry.ts";
import { roleOf } from "../roles.ts";

/** Styles, queries and schemas have no way to import a program's code. */
const IMPORTS_NO_CODE = /^\.(?:s?css|less|sql|proto|graphql|tf)$/;

/** An MDX page counts, since its links are read but its imports are not. */
const mayImportCode = (extension: string): boolean =>
  extension === ".mdx" || (roleOf(`file${extension}`) === "source" && !IMPORTS_NO_CODE.test(extension));

const extensionOf = (path: string): string => posix.extname(path).toLowerCase();

/** Lists, in a few words each, what could import the file and was not parsed. */
export function uncheckedImporters(map: CodeMap, path: string): string[] {
  const { rows, pending } = map.refresh;
  const unindexed = pending > 0 ? [`${plural(pending, "file")} that the index still lacks`] : [];
  const content = map.file(path)?.content;
  if (!content) return pending > 0 ? unindexed : ["any file, since the index leaves this one out"];
  if (map.db.outline(content)?.language === "text")
    return [...unindexed, "most ways of using a file of this kind"];

  const couldImport = (other: string): boolean =>
    isMarkdown(path) ? isMarkdown(other) : mayImportCode(extensionOf(other));
  const { indexed = [], skipped = [] } = Object.groupBy(rows, (row) =>
    row.content === null ? "skipped" : "indexed",
  );
  const unparsed = [...tally(indexed.map((row) => extensionOf(row.path)))].filter(
    ([extension]) => !isMarkdown(path) && mayImportCode(extension) && !languageOf(`file${extension}`),
  );
  const left = skipped.filter(
    (row) => row.reason !== "link" && row.reason !== "binary" && couldImport(row.path),
  );
  const counts: [string, number][] = [
    ...unparsed.map(([extension, count]): [string, number] => [`${extension} file`, count]),
    ["skipped file", left.length],
    ["excluded file", [...map.excluded.keys()].filter(couldImport).length],
    ["submodule", skipped.filter(({ reason }) => reason === "repository").length],
  ];
  return [...unindexed, ...counts.flatMap(([what, count]) => (count > 0 ? plural(count, what) : []))];
}
