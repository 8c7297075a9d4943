import type { ImportRef } from "../languages/import-ref.ts";
import { CODE_LANGUAGES } from "../languages/registry.ts";
import type { Outline } from "../outline/outline.ts";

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

/** What a Go file calls a package that it imports. */
export const packageName = ({ from, names }: ImportRef): string =>
  names?.[0] ?? from.replace(/\/v\d+$/, "").replace(/^.*\/(?:go-)?/, "");

export function extractLinks({ language, imports, namespace, symbols }: Outline, text: string): FileLinks {
  const scope = CODE_LANGUAGES.find(({ name }) => name === language)?.importScope;
  if (!scope) return { language, imports };
  const defines = symbols.filter(({ owner, isNested }) => !owner && !isNested).map(({ name }) => name);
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
