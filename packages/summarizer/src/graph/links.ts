import { LANGUAGES } from "../languages/index.ts";
import type { Import, Outline } from "../outline/outline.ts";

/** What the import graph needs of a file. */
export interface Links {
  language: string;
  imports: Import[];
  namespace?: string;
  /** Where an import names a whole package, it is names that tie one file to another. */
  defines?: string[];
  uses?: string[];
}

const USES = { folder: /\b[a-z]\w*\.[A-Z]\w*/g, namespace: /\b[A-Z]\w+/g };

/** What a Go file calls a package that it imports. */
export const packageName = ({ from, names }: Import): string =>
  names?.[0] ?? from.replace(/\/v\d+$/, "").replace(/^.*\/(?:go-)?/, "");

export function linksOf({ language, imports, namespace, symbols }: Outline, text: string): Links {
  const scope = LANGUAGES.find(({ name }) => name === language)?.sharesNames;
  if (!scope) return { language, imports };
  const defines = symbols.filter(({ owner }) => !owner).map(({ name }) => name);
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
