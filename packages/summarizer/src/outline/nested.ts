// Finds the symbols that the walk in symbols.ts does not reach: those in function bodies and in values, and setters.
import type { Node } from "web-tree-sitter";
import { type CodeSymbol, fullName } from "./outline.ts";
import { docStartOf, type SymbolWalk, spanOf, symbolOf } from "./symbols.ts";

const MAX_DEPTH = 12;

/** What a test defines for itself is not worth the time that parsing it takes. */
const isTest = ({ kind, name }: CodeSymbol): boolean =>
  kind === "test" || (/^(?:test_|Test[A-Z])/.test(name) && kind !== "class");

/** Where definitions have a keyword, a look at the text is much quicker than a search of the tree. */
function candidates({ language, text, spans }: SymbolWalk, root: Node): Node[] {
  const { keyword, definitions = {} } = language.nested ?? {};
  if (!keyword) return language.nested ? root.descendantsOfType(Object.keys(definitions)) : [];
  const byName = Map.groupBy(spans, ({ symbol }) => symbol.name);
  return Array.from(text.matchAll(keyword)).flatMap(({ 1: name = "", index }) => {
    const isKnown = byName.get(name)?.some(({ from, to }) => from <= index && index < to);
    return (!isKnown && root.descendantForIndex(index, index + 1)?.parent) || [];
  });
}

/** Lists the nested symbols outside the `broken` nodes. The walk must have found the others. */
export function nestedSymbols(walk: SymbolWalk, root: Node, broken: Node[]): CodeSymbol[] {
  const rules = walk.language.nested?.definitions ?? {};
  const nested: CodeSymbol[] = [];
  const open: SymbolWalk["spans"] = [];
  let next = 0;
  for (const node of candidates(walk, root)) {
    const at = node.startIndex;
    if (broken.some(({ startIndex, endIndex }) => startIndex <= at && at < endIndex)) continue;
    for (let span = walk.spans[next]; span && span.from <= at; span = walk.spans[++next]) open.push(span);
    while ((open.at(-1)?.to ?? Number.POSITIVE_INFINITY) <= at) open.pop();
    for (const found of open.some(({ symbol }) => isTest(symbol)) ? [] : (rules[node.type]?.(node) ?? [])) {
      const outer = open.at(-1)?.symbol;
      // A definition that the walk has found is inside its own span.
      if (outer && (outer.name === found.name || outer.depth >= MAX_DEPTH)) continue;
      const { statement = node, part = statement, isLocal } = found;
      const symbol: CodeSymbol = {
        ...symbolOf(found, found.callable ?? node, statement, docStartOf(statement), walk.text),
        isPublic: found.isPublic ?? (found.kind === "setter" && outer?.isPublic === true),
        depth: outer ? outer.depth + 1 : 0,
        owner: outer && fullName(outer),
        isNested: true,
        isLocal,
      };
      nested.push(symbol);
      const nodes = found.siblings ?? [part];
      open.push(spanOf(symbol, nodes));
      walk.onSymbol?.(symbol, nodes);
    }
  }
  return nested;
}

/** Puts each nested symbol after the symbol that encloses it. */
export const inOrder = (symbols: CodeSymbol[], nested: CodeSymbol[]): CodeSymbol[] =>
  nested.length === 0 ? symbols : [...symbols, ...nested].sort((a, b) => a.start - b.start);
