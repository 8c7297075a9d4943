// Normalizes code by removing what a formatter may change: spacing, comments, quote style, separators and redundant
// brackets. Team notes store digests of the result, so a test pins it.
import type { Node, TreeCursor } from "web-tree-sitter";

const PARENTHESES =
  /^(?:parenthesized_(?:expression|type)|condition_clause|import_from_statement|with_clause)$/;
/** A Python tuple means the same with or without parentheses, but differs from its only item. */
const TUPLE = /^(?:tuple|tuple_pattern|expression_list|pattern_list)$/;
const BLOCK = /^(?:block|statement_block|compound_statement)$/;
/** In these nodes, a body with braces means something different from one without. */
const CALLABLE = /function|method|lambda/;
const STRING =
  /^(?:string|encapsed_string|\w+_string_literal|(?:string|char|character|rune)_literal|text_block)$/;
/** Imports are ignored, because they change whenever a file is moved. */
const IMPORT =
  /^(?:(?:future_)?import_(?:from_)?\w+|(?:namespace_)?use_declaration|using_directive|preproc_include|package_\w+)$/;
const INDENTED =
  /\.(?:ya?ml|pug|haml|slim|sass|styl|coffee|hs|elm|nim|fs|scala|gd|mk)$|(?:^|\/)(?:GNU)?makefile$/i;
/** These files hold shell commands, where spaces separate words and so matter. */
const COMMANDS = /\.(?:ya?ml|mk|conf|service|ps1|bat|cmd)$|(?:docker|container|make|just|proc)file[^/]*$/i;
const PROSE = /\.(?:mdx?|mdc|markdown|txt|rst|adoc|html?)$/i;

const tokensOf = (text: string): string[] => text.match(/\w+|[^\s\\]|\\(?!\n)/g) ?? [];

/** Splits text into tokens. A quoted string counts as one token, and so does a # comment. */
const tokenizeQuoted = (text: string, word = String.raw`\w+`): string[] =>
  (text.match(new RegExp(String.raw`"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|(?<!\S)# .*|${word}|\S`, "g")) ?? []).map(
    (token) => token.replace(/^'([^"]*)'$/, '"$1"'),
  );

interface Input {
  /** Runs at every node, and may throw to stop the walk. */
  onNode?(): void;
  language: string;
  text: string;
}

function literal(raw: string, { language }: Input, isStatement: boolean): string {
  const [, prefix = "", , content] = raw.match(/^(\w*)("{3}|'{3}|["'])([\s\S]*)\2$/) ?? [];
  const isScript = /script|python/.test(language);
  // In other languages, the quote style decides whether these characters are interpolated.
  if (content === undefined || (!isScript && (language === "shell" || /[$#\\]/.test(content)))) return raw;
  const plain = content.replace(/\\(["'])/g, "$1");
  // Whitespace in a docstring is collapsed, since formatters re-indent it.
  return `${[...prefix.toLowerCase().replace("u", "")].sort().join("")}"${isStatement ? plain.trim().replace(/\s+/g, " ") : plain}"`;
}

/** Marks a token as content, so that a comma in a string or regex is not removed as a separator. */
const word = (text: string): string => `'${text}`;

function leaf(type: string, raw: string, { language }: Input): string[] {
  if (type === "jsx_text") return tokensOf(raw).map(word);
  if (type === "preproc_arg") return (raw.match(/"(?:\\.|[^"\\])*"|\w+|[^\s\\]/g) ?? []).map(word);
  if (type === "number" && /script/.test(language) && Number.isSafeInteger(Math.trunc(Number(raw))))
    return [word(String(Number(raw)))];
  if (type === "integer" || type === "float") return [word(raw.toLowerCase())];
  if (raw.trim() === "" && !/string|heredoc|regex/.test(type)) return [];
  return [word(raw)];
}

/** Protects the commas that carry meaning: an array's holes, and the tuple in `a[1,]`. */
function markSignificantCommas(type: string, parts: string[]): string[] {
  if (type !== "subscript" && !type.startsWith("array")) return parts;
  const isHole = (index: number): boolean => /^[,[]$/.test(parts[index - 1] ?? "");
  const isTuple = type === "subscript" && parts.length === 5 && parts[3] === ",";
  return parts.map((part, index) => (part === "," && (isTuple || isHole(index)) ? word(part) : part));
}

/** Lists the tokens that can be dropped from this node without changing its meaning. */
function redundantTokens(type: string, parent: string, parts: string[], { language }: Input): string[] {
  const isLoneParameter = type === "formal_parameters" && parent === "arrow_function";
  const hasRedundantParens = PARENTHESES.test(type) || TUPLE.test(type) || isLoneParameter;
  // Semicolons matter in Rust, where they discard a block's value, and in the header of a `for` loop.
  const needsSemicolon =
    language === "rust" ? !/^\(?(?:return|break|continue)\b/.test(parts[0] ?? "") : type.startsWith("for_");
  return [
    ",",
    ...(needsSemicolon ? [] : [";"]),
    ...(hasRedundantParens ? ["(", ")"] : []),
    ...(BLOCK.test(type) && !CALLABLE.test(parent) ? ["{", "}"] : []),
    ...(type === "export_statement" ? ["export", "default"] : []),
    ...(type === "union_type" ? ["|"] : []),
  ];
}

/** A copy of a node's fields, kept because each read from the cursor is a call into WebAssembly. */
interface NodeInfo {
  type: string;
  parent: string;
  start: number;
  end: number;
}

/** Expects the cursor on the node's first child, and moves it back to the node. */
function normalizeChildren(
  cursor: TreeCursor,
  { type: parent, start, end }: NodeInfo,
  source: Input,
  isTop: boolean,
): string[] {
  const parts: string[] = [];
  let position = start;
  // Some grammars leave text between the children, outside any node.
  const addUpTo = (index: number): void => {
    const between = index > position ? source.text.slice(position, index).trim() : "";
    if (between !== "") parts.push(...tokensOf(between).map(word));
  };
  do {
    const child = { type: cursor.nodeType, parent, start: cursor.startIndex, end: cursor.endIndex };
    addUpTo(child.start);
    position = child.end;
    // Visibility is ignored, because moving a symbol to another file often changes it.
    if (isTop && (child.type === "visibility_modifier" || IMPORT.test(child.type))) continue;
    for (const part of normalizeAt(cursor, child, source)) parts.push(part);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  addUpTo(end);
  return parts;
}

/** Normalizes a node that is treated as one token, such as a string. Returns `undefined` for other nodes. */
function normalizeAtom(
  cursor: TreeCursor,
  { type, parent, start, end }: NodeInfo,
  source: Input,
): string[] | undefined {
  const raw = source.text.slice(start, end);
  // For keywords and punctuation, the node's type is its text.
  if (type === raw && !cursor.nodeIsNamed) return raw.trim() === "" ? [] : [raw];
  if (type.endsWith("comment") || type === "line_continuation") return [];
  if (type === "jsx_expression" && /^\{["'] ["']\}$/.test(raw)) return [];
  // Python's grammar parses a type differently once it is in parentheses, so types are compared as text.
  if (type === "type" && source.language === "python")
    return [
      word(
        tokenizeQuoted(raw)
          .filter((token) => !/^(?:[(),]$|#)/.test(token))
          .join(" "),
      ),
    ];
  if (!STRING.test(type)) return undefined;
  const text = literal(
    raw,
    source,
    source.language === "python" && /^(?:expression_statement|block)$/.test(parent),
  );
  const isKey = parent === "pair" && /script/.test(source.language) && cursor.currentFieldName === "key";
  return [word(isKey ? text.replace(/^"([\w$]+)"$/, "$1") : text)];
}

/** A node with one child is replaced by that child, so redundant brackets do not change the result. */
function normalizeAt(cursor: TreeCursor, node: NodeInfo, source: Input): string[] {
  const { type, parent, start, end } = node;
  source.onNode?.();
  const atom = normalizeAtom(cursor, node, source);
  if (atom) return atom;
  if (!cursor.gotoFirstChild()) return leaf(type, source.text.slice(start, end), source);
  const all = normalizeChildren(cursor, node, source, parent === "");
  const redundant = redundantTokens(type, parent, all, source);
  const parts = markSignificantCommas(type, all).filter((part) => !redundant.includes(part));
  const isTuple =
    source.language === "python" && TUPLE.test(type) && (parts.length !== 1 || all.includes(","));
  return isTuple ? [`(tuple ${parts.join(" ")})`] : parts.length > 1 ? [`(${parts.join(" ")})`] : parts;
}

export function normalizeNode(node: Node, source: Input): string {
  const cursor = node.walk();
  try {
    return normalizeAt(
      cursor,
      { type: node.type, parent: "", start: node.startIndex, end: node.endIndex },
      source,
    ).join(" ");
  } finally {
    cursor.delete();
  }
}

/** Normalizes a file that has no grammar to its tokens, plus its indentation in formats where that matters. */
export function normalizeText(path: string, text: string): string {
  const normalize = (part: string): string => {
    if (PROSE.test(path)) return tokensOf(part).join(" ");
    const tokens = tokenizeQuoted(
      part.replaceAll("\\\n", " "),
      COMMANDS.test(path) ? String.raw`[^\s"'[\]{},]+` : undefined,
    );
    return (/\.json[c5]?$/i.test(path) ? tokens.filter((token) => token !== ",") : tokens).join(" ");
  };
  if (!INDENTED.test(path)) return normalize(text);
  const open: number[] = [];
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  return lines
    .map((line) => {
      const indent = line.search(/\S/);
      while ((open.at(-1) ?? -1) >= indent) open.pop();
      return `${open.push(indent)} ${normalize(line)}`;
    })
    .join("\n");
}
