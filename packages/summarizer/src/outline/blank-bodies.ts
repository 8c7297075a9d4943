// Blanks function bodies, literals, imports and comments before parsing, since an outline does not need them. Their ends are
// guessed from indentation, so the caller must check the parse with `hasErrorInGap`.
import type { Node } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";
import {
  commentAt,
  type Gap,
  gapsAround,
  hasOpenString,
  hintRows,
  indentOf,
  longStringAt,
  statementsAt,
} from "./gaps.ts";

const MAX_HEADER_LINES = 40;
const CONTINUATION = /^\s*(?:[)\]{}>]|where\b)/;
/** The bracket that closes each kind of body. A Python block has none. */
const CLOSERS: Record<string, string> = { "{": "}", "[": "]", "(": ")", ":": "" };

export interface BlankedText {
  text: string;
  gaps: Gap[];
}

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

/** Returns the body to blank after this row, or else the next row to look at. Of a body that stays, it plans what to blank. */
function bodyAt(lines: string[], row: number, language: Language, planned: Map<number, Gap>): Gap | number {
  const { blankableHeader, multilineQuotes, nested } = language;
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
  // Bodies without braces get a placeholder `0`, since not every language allows them to be empty.
  const gap: Gap = {
    kind: "code",
    start: row + 1,
    end,
    last: closer === "}" ? "" : `${header[0]?.slice(0, indent)} 0`,
  };
  if (!nested || nested.exceptIn?.test(joined)) return gap;
  const hints = hintRows(lines, gap, nested.hint);
  if (hints.length === 0) return gap;
  for (const part of gapsAround(lines, gap, hints, language)) planned.set(part.start, part);
  return row + 1;
}

export function blankBodies(lines: string[], language: Language): BlankedText {
  const kept = [...lines];
  const gaps: Gap[] = [];
  const planned = new Map<number, Gap>();
  for (let row = 0; language.blankableHeader && row < lines.length; ) {
    const gap =
      planned.get(row) ??
      (language.docstrings ? longStringAt(lines, row) : commentAt(lines, row, language)) ??
      statementsAt(lines, row, language) ??
      bodyAt(lines, row, language, planned);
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
