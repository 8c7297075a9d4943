import type { CodeMap } from "../code-map.ts";
import { definitionTerm } from "../indexing/postings.ts";
import { type CodeSymbol, definesName, endsInName, fullName } from "../outline/outline.ts";
import { roleOf } from "../roles.ts";

/** A symbol, and the file that defines it. */
export interface PlacedSymbol {
  path: string;
  symbol: CodeSymbol;
  /** The package or namespace that the file declares. */
  namespace?: string;
}

/** Lists the definitions of exactly this name, such as `total` or `Cart.total`. Those in source files come first. */
export function definitionsNamed(map: CodeMap, name: string): PlacedSymbol[] {
  const term = definitionTerm(name.split(".").slice(-2).join("."));
  const contents = new Set(map.db.postings(term).definitions.flatMap((group) => group.contents));
  const files = map.filesWith(contents);
  const isNamed = (symbol: CodeSymbol): boolean => definesName(symbol) && endsInName(fullName(symbol), name);
  const { source = [], rest = [] } = Object.groupBy(files, ({ path }) =>
    roleOf(path) === "source" ? "source" : "rest",
  );
  return [...source, ...rest].flatMap(({ path, content }) => {
    const { symbols = [], namespace } = map.db.outline(content) ?? {};
    return symbols.filter(isNamed).map((symbol) => ({ path, symbol, namespace }));
  });
}
