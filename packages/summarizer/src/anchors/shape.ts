// What code says, with all that a formatter may change taken out: spacing, comments, quotes, separators, and brackets
// that only repeat what the tree already tells. Team notes hold digests of this, so a test pins what it gives.
import type { Node, TreeCursor } from "web-tree-sitter";

const PARENTHESES =
  /^(?:parenthesized_(?:expression|type)|condition_clause|import_from_statement|with_clause)$/;
/** Python's tuples, which mean the same with and without parentheses, and not the same as their only item. */
const TUPLE = /^(?:tuple|tuple_pattern|expression_list|pattern_list)$/;
const BLOCK = /^(?:block|statement_block|compound_statement)$/;
/** Where a body with braces means something else than one without. */
const CALLABLE = /function|method|lambda/;
const STRING =
  /^(?:string|encapsed_string|\w+_string_literal|(?:string|char|character|rune)_literal|text_block)$/;
/** They change whenever a file, or one that it uses, is moved. */
const IMPORT =
  /^(?:(?:future_)?import_(?:from_)?\w+|(?:namespace_)?use_declaration|using_directive|preproc_include|package_\w+)$/;
const INDENTED =
  /\.(?:ya?ml|pug|haml|slim|sass|styl|coffee|hs|elm|nim|fs|scala|gd|mk)$|(?:^|\/)(?:GNU)?makefile$/i;
/** They hold commands, in which a space parts words. */
const COMMANDS = /\.(?:ya?ml|mk|conf|service|ps1|bat|cmd)$|(?:docker|container|make|just|proc)file[^/]*$/i;
const PROSE = /\.(?:mdx?|mdc|markdown|txt|rst|adoc|html?)$/i;

const tokensOf = (text: string): string[] => text.match(/\w+|[^\s\\]|\\(?!\n)/g) ?? [];

/** A quoted string is one token, whichever quotes it has, and so is a comment after a #. */
const withStrings = (text: string, word = String.raw`\w+`): string[] =>
  (text.match(new RegExp(String.raw`"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|(?<!\S)# .*|${word}|\S`, "g")) ?? []).map(
    (token) => token.replace(/^'([^"]*)'$/, '"$1"'),
  );

interface Source {
  /** Is called at every node, and may throw. */
  onNode?(): void;
  language: string;
  text: string;
}

function literal(raw: string, { language }: Source, isStatement: boolean): string {
  const [, prefix = "", , content] = raw.match(/^(\w*)("{3}|'{3}|["'])([\s\S]*)\2$/) ?? [];
  const isScript = /script|python/.test(language);
  // Elsewhere the kind of quote decides whether these characters mean anything.
  if (content === undefined || (!isScript && (language === "shell" || /[$#\\]/.test(content)))) return raw;
  const plain = content.replace(/\\(["'])/g, "$1");
  // A docstring is indented with its function.
  return `${[...prefix.toLowerCase().replace("u", "")].sort().join("")}"${isStatement ? plain.trim().replace(/\s+/g, " ") : plain}"`;
}

/** Marked, so that a comma in a string or a pattern is never taken for a separator. */
const word = (text: string): string => `'${text}`;

function leaf(type: string, raw: string, { language }: Source): string[] {
  if (type === "jsx_text") return tokensOf(raw).map(word);
  if (type === "preproc_arg") return (raw.match(/"(?:\\.|[^"\\])*"|\w+|[^\s\\]/g) ?? []).map(word);
  if (type === "number" && /script/.test(language) && Number.isSafeInteger(Math.trunc(Number(raw))))
    return [word(String(Number(raw)))];
  if (type === "integer" || type === "float") return [word(raw.toLowerCase())];
  if (raw.trim() === "" && !/string|heredoc|regex/.test(type)) return [];
  return [word(raw)];
}

/** A comma that leaves a hole in an array, or that makes a tuple of one index, is more than a separator. */
function withTellingCommas(type: string, parts: string[]): string[] {
  if (type !== "subscript" && !type.startsWith("array")) return parts;
  const isHole = (index: number): boolean => /^[,[]$/.test(parts[index - 1] ?? "");
  const isTuple = type === "subscript" && parts.length === 5 && parts[3] === ",";
  return parts.map((part, index) => (part === "," && (isTuple || isHole(index)) ? word(part) : part));
}

/** The tokens of a node that carry no meaning there. */
function idleIn(type: string, parent: string, parts: string[], { language }: Source): string[] {
  const isLoneParameter = type === "formal_parameters" && parent === "arrow_function";
  const hasIdleParentheses = PARENTHESES.test(type) || TUPLE.test(type) || isLoneParameter;
  // Rust tells a block's value from a statement by the semicolon, and a loop's header its three parts.
  const needsSemicolon =
    language === "rust" ? !/^\(?(?:return|break|continue)\b/.test(parts[0] ?? "") : type.startsWith("for_");
  return [
    ",",
    ...(needsSemicolon ? [] : [";"]),
    ...(hasIdleParentheses ? ["(", ")"] : []),
    ...(BLOCK.test(type) && !CALLABLE.test(parent) ? ["{", "}"] : []),
    ...(type === "export_statement" ? ["export", "default"] : []),
    ...(type === "union_type" ? ["|"] : []),
  ];
}

/** A node, as far as it has been asked for: each question to the cursor is a call into WebAssembly. */
interface Visit {
  type: string;
  parent: string;
  start: number;
  end: number;
}

/** Takes the cursor at the node's first child, and leaves it at the node. */
function childrenOf(
  cursor: TreeCursor,
  { type: parent, start, end }: Visit,
  source: Source,
  isTop: boolean,
): string[] {
  const parts: string[] = [];
  let position = start;
  // Some grammars keep text in no child at all.
  const addUpTo = (index: number): void => {
    const between = index > position ? source.text.slice(position, index).trim() : "";
    if (between !== "") parts.push(...tokensOf(between).map(word));
  };
  do {
    const child = { type: cursor.nodeType, parent, start: cursor.startIndex, end: cursor.endIndex };
    addUpTo(child.start);
    position = child.end;
    // What moves to another file has to be made visible from there.
    if (isTop && (child.type === "visibility_modifier" || IMPORT.test(child.type))) continue;
    for (const part of shapeAt(cursor, child, source)) parts.push(part);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  addUpTo(end);
  return parts;
}

/** Of a node that is not looked into, or else `undefined`. */
function shapeOfAtom(
  cursor: TreeCursor,
  { type, parent, start, end }: Visit,
  source: Source,
): string[] | undefined {
  const raw = source.text.slice(start, end);
  // A keyword or a sign is its own type.
  if (type === raw && !cursor.nodeIsNamed) return raw.trim() === "" ? [] : [raw];
  if (type.endsWith("comment") || type === "line_continuation") return [];
  if (type === "jsx_expression" && /^\{["'] ["']\}$/.test(raw)) return [];
  // Python's grammar reads a type in brackets as another kind of thing than one without.
  if (type === "type" && source.language === "python")
    return [
      word(
        withStrings(raw)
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

/** A node of one part stands for that part, so that redundant brackets leave no trace. */
function shapeAt(cursor: TreeCursor, node: Visit, source: Source): string[] {
  const { type, parent, start, end } = node;
  source.onNode?.();
  const atom = shapeOfAtom(cursor, node, source);
  if (atom) return atom;
  if (!cursor.gotoFirstChild()) return leaf(type, source.text.slice(start, end), source);
  const all = childrenOf(cursor, node, source, parent === "");
  const idle = idleIn(type, parent, all, source);
  const parts = withTellingCommas(type, all).filter((part) => !idle.includes(part));
  const isTuple =
    source.language === "python" && TUPLE.test(type) && (parts.length !== 1 || all.includes(","));
  return isTuple ? [`(tuple ${parts.join(" ")})`] : parts.length > 1 ? [`(${parts.join(" ")})`] : parts;
}

export function shapeOfNode(node: Node, source: Source): string {
  const cursor = node.walk();
  try {
    return shapeAt(
      cursor,
      { type: node.type, parent: "", start: node.startIndex, end: node.endIndex },
      source,
    ).join(" ");
  } finally {
    cursor.delete();
  }
}

/** For text that no grammar reads: its tokens, and its indentation where that has a meaning. */
export function shapeOfText(path: string, text: string): string {
  const shapeOf = (part: string): string => {
    if (PROSE.test(path)) return tokensOf(part).join(" ");
    const tokens = withStrings(
      part.replaceAll("\\\n", " "),
      COMMANDS.test(path) ? String.raw`[^\s"'[\]{},]+` : undefined,
    );
    return (/\.json[c5]?$/i.test(path) ? tokens.filter((token) => token !== ",") : tokens).join(" ");
  };
  if (!INDENTED.test(path)) return shapeOf(text);
  const open: number[] = [];
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  return lines
    .map((line) => {
      const indent = line.search(/\S/);
      while ((open.at(-1) ?? -1) >= indent) open.pop();
      return `${open.push(indent)} ${shapeOf(line)}`;
    })
    .join("\n");
}
