// Blanks function bodies, literals and comments before parsing, since an outline does not need them. Their ends are
// guessed from indentation, so the caller must check the parse with `hasErrorInGap`.
import type { Node } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";

const MAX_HEADER_LINES = 40;
const CONTINUATION = /^\s*(?:[)\]{}>]|where\b)/;
/** The bracket that closes each kind of body. A Python block has none. */
const CLOSERS: Record<string, string> = { "{": "}", "[": "]", "(": ")", ":": "" };

/** Rows that are blanked. `end` is the row after them. */
export interface Gap {
  kind: "code" | "comment";
  start: number;
  end: number;
  /** Replacement text for the first and the last row. */
  first?: string;
  last?: string;
}

export interface BlankedText {
  text: string;
  gaps: Gap[];
}

const indentOf = (line = ""): number => line.search(/\S/);

const openBrackets = (line: string): number => line.split("(").length - line.split(")").length;

/** The first row of the statement that ends at `row`. */
function headerStart(lines: string[], row: number): number {
  let [first, open] = [row, openBrackets(lines[row] ?? "")];
  const isLater = (line = ""): boolean =>
    open < 0 || CONTINUATION.test(line) || (first < row && indentOf(line) > indentOf(lines[row]));
  while (first > 0 && row - first < MAX_HEADER_LINES && isLater(lines[first]))
    open += openBrackets(lines[--first] ?? "");
  return first;
}

/** An unpaired quote means that the line which seemed to end a body may be inside a string. */
function hasOpenString(body: string, quotes = ['"']): boolean {
  return quotes.some((quote) => {
    let isOpen = false;
    for (let at = body.indexOf(quote); at >= 0; at = body.indexOf(quote, at + quote.length)) isOpen = !isOpen;
    return isOpen;
  });
}

/** The row after the last one that is indented more than `indent`, and the next row with anything on it. */
function extentBelow(
  lines: string[],
  row: number,
  indent: number,
  hasHashComments: boolean,
): { end: number; next: number } {
  let end = row + 1;
  for (let next = end; next < lines.length; next++) {
    const own = indentOf(lines[next]);
    if (own < 0 || (hasHashComments && lines[next]?.[own] === "#")) continue;
    if (own <= indent) return { end, next };
    end = next + 1;
  }
  return { end, next: lines.length };
}

/** Long lines are skipped, since a hint's pattern can be slow on them. */
function hasHint(lines: string[], start: number, end: number, hint: RegExp): boolean {
  for (let row = start; row < end; row++) {
    const line = lines[row] ?? "";
    if (line.length < 300 && hint.test(line)) return true;
  }
  return false;
}

/** Returns the body to blank after this row, or else the next row to look at. */
function bodyAt(
  lines: string[],
  row: number,
  { blankableHeader, multilineQuotes, nested }: Language,
): Gap | number {
  const line = lines[row] ?? "";
  const closer = CLOSERS[line.trimEnd().at(-1) ?? ""];
  // The bracket may be part of a comment.
  if (closer === undefined || line.length > 500 || /\/\/|# /.test(line)) return row + 1;
  const header = lines.slice(headerStart(lines, row), row + 1);
  const joined = header.map((it) => it.trim().slice(0, 200)).join(" ");
  if (!blankableHeader?.test(joined)) return row + 1;
  const indent = indentOf(header[0]);
  const { end, next } = extentBelow(lines, row, indent, !closer);
  const isClosed = closer
    ? lines[next]?.[indent] === closer && indentOf(lines[next]) === indent
    : !/\\\s*$/.test(lines[end - 1] ?? "");
  const body = lines.slice(row + 1, end).join("\n");
  if (!isClosed || end === row + 1 || hasOpenString(body, multilineQuotes)) return end;
  if (nested && !nested.exceptIn?.test(joined) && hasHint(lines, row + 1, end, nested.hint)) return row + 1;
  // Bodies without braces get a placeholder `0`, since not every language allows them to be empty.
  return {
    kind: "code",
    start: row + 1,
    end,
    last: closer === "}" ? "" : `${header[0]?.slice(0, indent)} 0`,
  };
}

/** Returns the comment to blank, the row after a comment that must stay, or `undefined` if none starts here. */
function commentAt(
  lines: string[],
  row: number,
  { lineComment = /^\s*\/\//, multilineQuotes = [] }: Language,
): Gap | number | undefined {
  const line = lines[row] ?? "";
  let end = row;
  while (lineComment.test(lines[end] ?? "")) end++;
  if (end === row) {
    if (line.lastIndexOf("/*") <= line.lastIndexOf("*/")) return undefined;
    end = row + 1;
    while (end < lines.length && !lines[end]?.includes("*/")) end++;
    const last = lines[end++]?.trimEnd() ?? "";
    // Without a star at the start of each line, the "comment" could be a glob inside a string.
    const isStarred = /^\s*\/\*/.test(line) && lines.slice(row + 1, end).every((it) => /^\s*\*/.test(it));
    if (!isStarred || last.indexOf("*/") !== last.length - 2) return end;
  }
  if (hasOpenString(lines.slice(row, end).join(""), multilineQuotes)) return end;
  // The indentation stays, since the recovery from errors splits a file at unindented lines.
  const first = `${line.slice(0, indentOf(line))}/*`;
  return { kind: "comment", start: row, end, first, last: end > row + 1 ? "*/" : `${first}*/` };
}

/** Returns the run of lines that define nothing, if one starts here. */
function statementsAt(lines: string[], row: number, { blankableLine }: Language): Gap | undefined {
  let end = row;
  while (blankableLine?.pattern.test(lines[end] ?? "")) end++;
  const first = blankableLine?.placeholder;
  return end > row ? { kind: "code", start: row, end, first, last: end > row + 1 ? "" : first } : undefined;
}

/** Returns the inner lines of a class's or a file's docstring, if that starts here. */
function docstringAt(lines: string[], row: number): Gap | undefined {
  const isFirst = row === 0 || /^\s*class .*:\s*$/.test(lines[row - 1] ?? "");
  if (!isFirst || !/^\s*r?"""(?!.*""")/.test(lines[row] ?? "")) return undefined;
  let end = row + 1;
  while (end < lines.length && !lines[end]?.includes('"""')) end++;
  return end < lines.length && end > row + 1 ? { kind: "comment", start: row + 1, end } : undefined;
}

export function blankBodies(lines: string[], language: Language): BlankedText {
  const kept = [...lines];
  const gaps: Gap[] = [];
  for (let row = 0; language.blankableHeader && row < lines.length; ) {
    const gap =
      (language.docstrings ? docstringAt(lines, row) : commentAt(lines, row, language)) ??
      statementsAt(lines, row, language) ??
      bodyAt(lines, row, language);
    row = typeof gap === "number" ? gap : gap.end;
    if (typeof gap === "number") continue;
    kept.fill("", gap.start, gap.end);
    kept[gap.start] = gap.first ?? "";
    kept[gap.end - 1] = gap.last ?? "";
    gaps.push(gap);
  }
  return { text: kept.join("\n"), gaps };
}

/** The smallest nodes that the parser could not read. */
function errorsIn(root: Node): Node[] {
  const [errors, open] = [[] as Node[], [root]];
  for (let node = open.pop(); node; node = open.pop()) {
    const inner = node.isError ? [] : node.children.filter(({ hasError }) => hasError);
    if (inner.length === 0) errors.push(node);
    for (const child of inner) open.push(child);
  }
  return errors;
}

/** Whether a syntax error touches blanked code, which means that the blanking may have been wrong. */
export function hasErrorInGap(root: Node, { gaps }: BlankedText): boolean {
  const blanked = gaps.filter(({ kind }) => kind === "code");
  if (!root.hasError || blanked.length === 0) return false;
  return errorsIn(root).some(({ startPosition: from, endPosition: to }) =>
    blanked.some(({ start, end }) => start <= to.row && end >= from.row),
  );
}
