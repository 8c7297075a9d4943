import type { ImportRef } from "../languages/import-ref.ts";
import { CODE_LANGUAGES } from "../languages/registry.ts";
import type { Outline } from "../outline/outline.ts";
import { maskText } from "../syntax/mask.ts";

/** What the import graph needs of a file. */
export interface FileLinks {
  language: string;
  imports: ImportRef[];
  namespace?: string;
  /** In languages that import whole packages, files are linked by the names that they define and use. */
  defines?: string[];
  uses?: string[];
}

const USES = { folder: /\b[a-z]\w*\.[A-Z]\w*/g, namespace: /\b[A-Z]\w+/g };

/** Kotlin and Swift have top-level functions, which other files of the package or module call without an import. */
const WITH_FUNCTIONS: Record<string, { file: string; uses: RegExp }> = {
  kotlin: { file: "a.kt", uses: /\b(?:[A-Z]\w+|[a-z]\w*(?=\(| \{))/g },
  swift: { file: "a.swift", uses: /\b(?:[A-Z]\w+|(?<!\.)[a-z]\w*(?=\())/g },
};

/** What a Go file calls a package that it imports. */
export const packageName = ({ from, names }: ImportRef): string =>
  names?.[0] ?? from.replace(/\/v\d+$/, "").replace(/^.*\/(?:go-)?/, "");

export function extractLinks({ language, imports, namespace, symbols }: Outline, text: string): FileLinks {
  const scope = CODE_LANGUAGES.find(({ name }) => name === language)?.importScope;
  if (!scope) return { language, imports };
  const defines = symbols
    .filter(({ owner, isNested, kind }) => !owner && !isNested && kind !== "impl")
    .map(({ name }) => name);
  const calls = WITH_FUNCTIONS[language];
  if (calls) {
    const own = new Set(symbols.filter(({ kind }) => kind !== "impl").map(({ name }) => name));
    const uses = [...new Set(maskText(calls.file, text).match(calls.uses))].filter((name) => !own.has(name));
    // Only a build file says which module a Swift file is in, so all count as one.
    return { language, imports, namespace: language === "swift" ? "<swift>" : namespace, defines, uses };
  }
  const packages = new Set(imports.map(packageName));
  const isImported = (use: string): boolean =>
    scope !== "folder" || packages.has(use.slice(0, use.indexOf(".")));
  return {
    language,
    imports,
    namespace,
    defines,
    uses: [...new Set(text.match(USES[scope]))].filter(isImported),
  };
}
