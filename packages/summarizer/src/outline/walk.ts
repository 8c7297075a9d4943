import type { Node } from "web-tree-sitter";
import type { ExportedName } from "../languages/language.ts";
import { nestedSymbols } from "./nested.ts";
import type { CodeSymbol } from "./outline.ts";
import { brokenNodes, recoverSymbols } from "./recover.ts";
import { type SymbolWalk, visitChildren } from "./symbols.ts";

export interface FoundSymbols {
  symbols: CodeSymbol[];
  nested: CodeSymbol[];
  exported: ExportedName[];
}

/** Finds all that a parsed file defines and exports. Outlines and fingerprints both use it, so their names agree. */
export function findSymbols(
  file: Pick<SymbolWalk, "language" | "text" | "parse" | "onSymbol">,
  root: Node,
): FoundSymbols {
  const walk: SymbolWalk = { ...file, symbols: [], spans: [], exported: [] };
  visitChildren(walk, root);
  const broken = brokenNodes(root, file);
  const nested = nestedSymbols(walk, root, broken);
  if (broken[0]) recoverSymbols(walk, root, broken[0]);
  return { symbols: walk.symbols, nested, exported: walk.exported };
}
