// Walks a file's top level and the bodies of its classes. Function bodies are left to nested.ts.
import { clip } from "@lorepin/core-store/internal";
import type { Node, Range } from "web-tree-sitter";
import { type Definition, type ExportedName, field, type Language, named } from "../languages/language.ts";
import type { CodeSymbol } from "./outline.ts";
import type { Parse } from "./parser.ts";

const MAX_NESTING = 40;
const MAX_NAME = 120;
const MAX_SIGNATURE = 120;
/** Matches a string literal, but not a Rust lifetime. */
const LITERAL = /(["`]|(?<![&<+] ?)')[\s\S]*?(?:\1|$)/g;

export interface SymbolWalk {
  language: Language;
  text: string;
  parse: Parse;
  symbols: CodeSymbol[];
  /** The offsets of each symbol, in the order of the text. */
  spans: { symbol: CodeSymbol; from: number; to: number }[];
  exported: ExportedName[];
  /** Runs for each symbol before its tree is freed. */
  onSymbol?(symbol: CodeSymbol, nodes: Node[]): void;
}

interface Scope {
  parent?: Definition;
  owner?: string;
  depth: number;
  nesting: number;
  /** The outermost wrapper of the node, whose lines count as its own. */
  wrapper?: Node;
  docStart?: number;
}

const compact = (text: string, size: number): string =>
  clip(
    text
      .slice(0, size * 8)
      .replace(/\s+/g, " ")
      .replace(/(?<=[([{]) |,? (?=[)\]])/g, "")
      .trim(),
    size,
  );

export const lastLine = ({ endPosition: { row, column } }: Node): number => (column === 0 ? row : row + 1);

function parameterFields(callable: Node): Definition["parameters"] {
  const parameters = field(callable, "parameters") ?? field(callable, "parameter");
  if (!parameters) return undefined;
  const result = field(callable, "return_type") ?? field(callable, "result");
  return { from: parameters.startIndex, to: Math.max(parameters.endIndex, result?.endIndex ?? 0) };
}

function signatureOf(parameters: Definition["parameters"], text: string): string | undefined {
  if (!parameters) return undefined;
  // Default values are hidden, as they could be passwords. A quoted word before any default is a type, and stays.
  const whole = text.slice(parameters.from, Math.min(parameters.to, parameters.from + MAX_SIGNATURE * 8));
  const elide = (literal: string, _quote: string, at: number): string =>
    /^.[A-Za-z.]{1,30}.$/.test(literal) && !whole.slice(0, at).includes("=") ? literal : "…";
  const written = compact(whole.replace(LITERAL, elide), MAX_SIGNATURE);
  return written.startsWith("(") ? written : `(${written})`;
}

/** Returns the owner for a definition's members: `Cart` for `impl Display for Cart`. Test titles own nothing. */
function ownerWithin({ name, kind }: Definition, outer: string | undefined): string | undefined {
  if (kind === "test") return outer;
  const own = kind === "impl" ? name.replace(/.* for /, "") : name;
  return outer ? `${outer}.${own}` : own;
}

const isOnItsOwnLine = (node: Node): boolean =>
  node.previousSibling?.endPosition.row !== node.startPosition.row;

/** In a body without brackets, the grammar puts the first member's comments before the body. */
function commentsAbove(body: Node): number | undefined {
  let start: number | undefined;
  for (
    let node = body.previousSibling;
    node && isComment(node) && isOnItsOwnLine(node);
    node = node.previousSibling
  )
    start = node.startPosition.row + 1;
  return start;
}

/** The first line of the comments and attributes that stand directly above a node. */
export function docStartOf(node: Node): number {
  let top = node;
  for (let above = top.previousSibling; above; above = above.previousSibling) {
    const isDocs = (isComment(above) || isAttribute(above)) && lastLine(above) >= top.startPosition.row;
    if (!isDocs || !isOnItsOwnLine(above)) break;
    top = above;
  }
  return top.startPosition.row + 1;
}

export const spanOf = (symbol: CodeSymbol, nodes: Node[]): SymbolWalk["spans"][number] => ({
  symbol,
  from: nodes[0]?.startIndex ?? 0,
  to: nodes.at(-1)?.endIndex ?? 0,
});

/** The fields of a symbol that do not depend on what encloses it. `statement` is the node that gives its lines. */
export function symbolOf(
  { name, kind, siblings, parameters }: Definition,
  callable: Node,
  statement: Node,
  commentStart: number | undefined,
  text: string,
): Omit<CodeSymbol, "isPublic" | "depth"> {
  const start = (siblings?.[0] ?? statement).startPosition.row + 1;
  const docStart = siblings?.[0] ? docStartOf(siblings[0]) : commentStart;
  return {
    name: compact(name, MAX_NAME),
    kind,
    start,
    end: Math.max(start, lastLine(siblings?.at(-1) ?? statement)),
    docStart: docStart && docStart < start ? docStart : undefined,
    signature: /^(?:function|method|constructor|macro)$/.test(kind)
      ? signatureOf(parameters ?? parameterFields(callable), text)
      : undefined,
  };
}

function add(walk: SymbolWalk, node: Node, found: Definition, scope: Scope): void {
  const { parent, depth, docStart, wrapper = node } = scope;
  const modifiers = (): string => {
    const end = (field(node, "name") ?? field(node, "declarator"))?.startIndex ?? node.startIndex + 60;
    return walk.text.slice(node.startIndex, end);
  };
  const symbol: CodeSymbol = {
    ...symbolOf(found, found.callable ?? node, wrapper, docStart, walk.text),
    isPublic: found.isPublic ?? walk.language.isPublic({ node, name: found.name, parent, modifiers }),
    depth,
    owner: found.owner ?? scope.owner,
  };
  const nodes = found.siblings ?? [found.part ?? wrapper];
  walk.symbols.push(symbol);
  if (walk.language.nested) walk.spans.push(spanOf(symbol, nodes));
  walk.onSymbol?.(symbol, nodes);
  if (!found.body) return;
  const owner = ownerWithin(found, scope.owner);
  visitChildren(walk, found.body, {
    parent: found,
    owner,
    depth: depth + 1,
    nesting: scope.nesting + 1,
    docStart: commentsAbove(found.body),
  });
}

/** The range of a node without its first and last character. */
const inside = ({ startIndex, endIndex, startPosition: from, endPosition: to }: Node): Range => ({
  startIndex: startIndex + 1,
  endIndex: endIndex - 1,
  startPosition: { row: from.row, column: from.column + 1 },
  endPosition: { row: to.row, column: Math.max(0, to.column - 1) },
});

function visit(walk: SymbolWalk, node: Node, scope: Scope, type = node.type): void {
  const { definitions, groups, wrappers, exports, embedded } = walk.language;
  const deeper = { ...scope, nesting: scope.nesting + 1 };
  if (!scope.parent) for (const name of exports?.[type]?.(node) ?? []) walk.exported.push(name);
  if (wrappers?.includes(type)) {
    for (const child of node.namedChildren) visit(walk, child, { ...deeper, wrapper: scope.wrapper ?? node });
    return;
  }
  if (type === "ERROR" || groups?.includes(type))
    visitChildren(walk, node, { ...deeper, wrapper: undefined });
  const rule = definitions[type];
  const all =
    typeof rule === "string" ? named(field(node, "name"), rule) : (rule?.(node, scope.parent) ?? []);
  for (const found of all)
    if (scope.parent?.kind !== "test" || found.kind === "test") add(walk, node, found, scope);
  const body = embedded?.[type]?.(node);
  if (!body) return;
  const within = (root: Node): void =>
    visitChildren(walk, root, { ...deeper, wrapper: undefined, docStart: undefined });
  if (body.type === "token_tree") walk.parse(walk.text, within, inside(body));
  else within(body);
}

export const isComment = ({ type }: Pick<Node, "type">): boolean => type.endsWith("comment");

export const isAttribute = ({ type }: Pick<Node, "type">): boolean =>
  type === "attribute_item" || type === "decorator";

export function visitChildren(walk: SymbolWalk, node: Node, scope: Scope = { depth: 0, nesting: 0 }): void {
  if (scope.nesting > MAX_NESTING) return;
  let docStart = scope.docStart;
  let previousEnd = node.startPosition.row;
  for (const child of node.namedChildren) {
    const start = child.startPosition.row + 1;
    // Each read of a node's type is a call into WebAssembly.
    const { type } = child;
    if (start > previousEnd + 1) docStart = undefined;
    // A comment that trails a line is about that line.
    if (isComment({ type }) || isAttribute({ type })) docStart ??= start > previousEnd ? start : undefined;
    else {
      visit(walk, child, { ...scope, docStart }, type);
      docStart = undefined;
    }
    previousEnd = lastLine(child);
  }
}
