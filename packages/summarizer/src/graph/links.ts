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

export function linksOf({ language, imports, namespace, symbols }: Outline, text: string): Links {
  const scope = LANGUAGES.find(({ name }) => name === language)?.sharesNames;
  if (!scope) return { language, imports };
  const defines = symbols.filter(({ owner }) => !owner).map(({ name }) => name);
  return { language, imports, namespace, defines, uses: [...new Set(text.match(USES[scope]))] };
}
