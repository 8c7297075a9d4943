// Recovers symbols after a syntax error. One missing bracket can make the parser read the rest of a file as one function,
// so the rest is split at unindented lines and parsed again in pieces.
import type { Node, Range } from "web-tree-sitter";
import type { CodeSymbol } from "./outline.ts";
import { type SymbolWalk, visitChildren } from "./symbols.ts";

type ParsedText = Pick<SymbolWalk, "text" | "language">;

/** An unindented line that follows a blank one, a closing bracket or a conflict marker. */
const PIECE_START = /(?<=\n(?:[ \t]{0,80}|[})\]];?|end|[<=>]{7}.{0,200})\r?\n)(?=[A-Za-z_@#/])/g;

/** Where pieces start within a range, unless the tree has a string or a comment there. */
function pieceStarts(root: Node, { text, language }: ParsedText, from: number, to: number): number[] {
  return Array.from(text.slice(from, to).matchAll(PIECE_START), ({ index }) => index).filter((index) => {
    if (language.label?.test(text.slice(from + index, from + index + 30))) return false;
    const node = root.descendantForIndex(from + index - 1, from + index + 1);
    return !/string|comment|heredoc/.test(node?.type ?? "");
  });
}

function piecesOf(root: Node, file: ParsedText, from: Node): Range[] {
  const { text } = file;
  const rest = text.slice(from.startIndex);
  const starts = [0, ...pieceStarts(root, file, from.startIndex, text.length), rest.length];
  let position = from.startPosition;
  return starts.slice(1).flatMap((end, index) => {
    const start = starts[index] ?? 0;
    const startPosition = position;
    position = { row: position.row + rest.slice(start, end).split("\n").length - 1, column: 0 };
    const range = {
      startIndex: from.startIndex + start,
      endIndex: from.startIndex + end,
      startPosition,
      endPosition: position,
    };
    return end > start ? [range] : [];
  });
}

/** Whether a node is unparseable or runs into later definitions. An error within one line does not count. */
function isBadlyBroken(node: Node, file: ParsedText): boolean {
  if (!node.hasError) return false;
  return node.isError || pieceStarts(node, file, node.startIndex, node.endIndex).length > 0;
}

/** Parses only the header of a broken piece, with an empty body, to get at least its name. */
function visitHeader(walk: SymbolWalk, { startIndex, endIndex, startPosition }: Range): void {
  const lines = walk.text.slice(startIndex, endIndex).trimEnd().split("\n");
  const row = lines.findIndex((line) => /^[A-Za-z_]/.test(line));
  const header = lines[row]?.trimEnd() ?? "";
  if (!/[{:]$/.test(header)) return;
  const own: SymbolWalk = { ...walk, text: header + (header.endsWith("{") ? "}" : " 0"), symbols: [] };
  walk.parse(own.text, (root) => visitChildren(own, root));
  const [start, end] = [startPosition.row + row + 1, startPosition.row + lines.length];
  walk.symbols.push(...own.symbols.slice(0, 1).map((symbol) => ({ ...symbol, start, end })));
}

/** The top-level nodes in which the tree cannot be trusted. */
export function brokenNodes(root: Node, file: ParsedText): Node[] {
  if (!root.hasError) return [];
  return root.isError ? [root] : root.namedChildren.filter((node) => isBadlyBroken(node, file));
}

/** Adds the top-level definitions that are found in the pieces, and shortens the symbols that overran them. */
export function recoverSymbols(walk: SymbolWalk, root: Node, first: Node): void {
  const pieces: SymbolWalk = { ...walk, symbols: [] };
  for (const range of piecesOf(root, walk, first)) {
    const before = pieces.symbols.length;
    const isBroken = walk.parse(
      walk.text,
      (piece) => {
        visitChildren(pieces, piece);
        return piece.hasError;
      },
      range,
    );
    if (isBroken && pieces.symbols.length === before) visitHeader(pieces, range);
  }
  const key = ({ name, start }: CodeSymbol): string => `${start} ${name}`;
  const known = new Set(walk.symbols.map(key));
  const added = pieces.symbols.filter((symbol) => !known.has(key(symbol)));
  const starts = added.filter(({ depth }) => depth === 0).map(({ start, docStart }) => docStart ?? start);
  for (const symbol of walk.symbols) {
    const next = starts.find((start) => start > symbol.start);
    if (next && next <= symbol.end) symbol.end = next - 1;
  }
  walk.symbols = [...walk.symbols, ...added].sort((a, b) => a.start - b.start);
}
