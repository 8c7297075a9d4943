// Says what was not looked at for a file's importers, so that finding none is not reported as there being none.
import { posix } from "node:path";
import { plural, tally } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import type { FileRow } from "../indexing/database.ts";
import type { ImportRef } from "../languages/import-ref.ts";
import { isMarkdown, languageOf } from "../languages/registry.ts";
import { modulePath, roleOf } from "../roles.ts";

/** Styles, queries and schemas have no way to import a program's code. */
const IMPORTS_NO_CODE = /^\.(?:s?css|less|sql|proto|graphql|tf)$/;

/** An MDX page counts, since its links are read but its imports are not. */
const mayImportCode = (extension: string): boolean =>
  extension === ".mdx" || (roleOf(`file${extension}`) === "source" && !IMPORTS_NO_CODE.test(extension));

const extensionOf = (path: string): string => posix.extname(path).toLowerCase();

const kindOf = ({ path, content }: FileRow): string =>
  content === null ? "skipped file" : `${extensionOf(path)} file`;

/** The files that were skipped, and the code in languages that have no grammar. */
function unparsedFiles(rows: FileRow[]): FileRow[] {
  const extensions = rows.map(({ path }) => extensionOf(path));
  const noGrammar = new Set(
    [...new Set(extensions)].filter((it) => mayImportCode(it) && !languageOf(`file${it}`)),
  );
  return rows.filter(({ content, reason }, index) =>
    content === null ? reason !== "link" && reason !== "binary" : noGrammar.has(extensions[index] ?? ""),
  );
}

/** Nuxt's components, composables and utilities are used without an import. */
const nuxtFolders = (rows: FileRow[]): string[] =>
  rows
    .filter(({ path }) => path.includes("nuxt.config."))
    .flatMap(({ path }) => path.match(/^((?:.*\/)?)nuxt\.config\.[cm]?[jt]s$/)?.[1] ?? []);

/** The files with an import that ends in this file's name and leads to no file, as by a bundler's alias. */
function unresolvedImporters(map: CodeMap, path: string): string[] {
  const language = languageOf(path);
  if (!language?.hasAliases) return [];
  const stem = posix.basename(modulePath(path));
  const mayMean = (imported: ImportRef, from: string): boolean =>
    /^[^.].*\/|^[@~#$]/.test(imported.from) &&
    posix.basename(modulePath(imported.from)).replace(/^[@~#$]/, "") === stem &&
    map.importPaths.filesOf(imported, from, language).length === 0;
  return [...map.db.linksWith([stem])].flatMap(([from, { imports }]) =>
    imports.some((it) => mayMean(it, from)) ? from : [],
  );
}

/** Yields, in a few words each, what could import the file and was not parsed. What is slow to count comes last. */
export function* uncheckedImporters(map: CodeMap, path: string): Generator<string> {
  const { pending } = map.refresh;
  if (pending > 0) yield `${plural(pending, "file")} that the index still lacks`;
  const content = map.file(path)?.content;
  if (!content) {
    if (pending === 0) yield "any file, since the index leaves this one out";
  } else if (map.db.outline(content)?.language === "text") yield "most ways of using a file of this kind";
  else {
    const couldImport = (other: string): boolean =>
      isMarkdown(path) ? isMarkdown(other) : mayImportCode(extensionOf(other));
    const unparsed = map
      .cachedForAllClients(unparsedFiles)
      .filter((row) => couldImport(row.path) && map.isShown(row.path))
      // The links of an MDX page are read.
      .filter((row) => row.content === null || !isMarkdown(path));
    for (const [kind, count] of tally(unparsed.map(kindOf))) yield plural(count, kind);
    const unresolved = unresolvedImporters(map, path).filter((other) => map.isShown(other));
    yield* unresolved.map((other) => `an unresolved import in ${other}`);
    const nuxtApps = map.cachedForAllClients(nuxtFolders);
    if (nuxtApps.some((folder) => path.startsWith(folder)) && /\.(?:vue|[cm]?[jt]s)$/.test(path))
      yield "what Nuxt imports automatically";
    const submodules = map.otherRepositories().length;
    if (submodules > 0) yield plural(submodules, "submodule");
    const excluded = [...map.excluded.keys()].filter(couldImport).length;
    if (excluded > 0) yield plural(excluded, "excluded file");
  }
}
