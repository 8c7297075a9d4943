// Function bodies and long comments are most of a file and no part of its outline, so they are blanked before it
// is parsed. Their ends are told from indentation. That is a guess, which holds only if what is around them then parses.
import type { Node } from "web-tree-sitter";
import type { Language } from "../languages/language.ts";

const MAX_HEADER_LINES = 40;
/** The later lines of a header that is wrapped. */
const GOES_ON = /^\s*(?:[)\]{}>]|where\b)/;

export interface Hollowed {
  /** With every line in its place. */
  text: string;
  /** What was blanked, by row. `end` is the row after it. */
  gaps: { start: number; end: number; isComment: boolean }[];
}

const indentOf = (line = ""): number => line.search(/\S/);

/** The first line of the statement that ends at `row`, and that last one. */
function headerAt(lines: string[], row: number): string {
  const indent = indentOf(lines[row]);
  let first = row;
  const isLater = (line = ""): boolean => indentOf(line) !== indent || GOES_ON.test(line);
  while (first > 0 && row - first < MAX_HEADER_LINES && isLater(lines[first])) first--;
  return first === row ? (lines[row] ?? "") : `${lines[first]} ${lines[row]}`;
}

/** An unpaired quote means that the line which seemed to end the body may be inside a string. */
function hasOpenString(body: string): boolean {
  return ['"', "`", "'''"].some((quote) => {
    let isOpen = false;
    for (let at = body.indexOf(quote); at >= 0; at = body.indexOf(quote, at + quote.length)) isOpen = !isOpen;
    return isOpen;
  });
}

/** Gives the row after the body that `row` opens, or `undefined` if it is not plain where that ends. */
function bodyEnd(lines: string[], row: number, hasBraces: boolean): number | undefined {
  const indent = indentOf(lines[row]);
  let [next, end] = [row + 1, row + 1];
  for (; next < lines.length; next++) {
    const own = indentOf(lines[next]);
    if (own < 0 || (!hasBraces && lines[next]?.[own] === "#")) continue;
    if (own <= indent) break;
    end = next + 1;
  }
  const isClosed = !hasBraces || (lines[next]?.[indent] === "}" && indentOf(lines[next]) === indent);
  return isClosed && end > row + 1 && !hasOpenString(lines.slice(row + 1, end).join("")) ? end : undefined;
}

/** Gives the row after a comment of several whole lines that starts at `row`. */
function commentEnd(lines: string[], row: number, { hasLineDocs }: Language): number | undefined {
  const marker = lines[row]?.match(/^\s*\/(?:\/[/!]?|\*\*?\s*$)/)?.[0];
  let end = row + 1;
  if (marker?.includes("*")) {
    while (/^\s*\*(?!.*\*\/|\/)/.test(lines[end] ?? "")) end++;
    return /^\s*\*\/\s*$/.test(lines[end] ?? "") ? end + 1 : undefined;
  }
  while (marker && hasLineDocs && lines[end]?.startsWith(marker)) end++;
  return end > row + 1 ? end : undefined;
}

export function hollow(lines: string[], language: Language): Hollowed {
  const { functionHeader } = language;
  if (!functionHeader) return { text: lines.join("\n"), gaps: [] };
  const kept = [...lines];
  const gaps: Hollowed["gaps"] = [];
  for (let row = 0; row < lines.length; row++) {
    const line = lines[row] ?? "";
    const comment = !language.docstrings && commentEnd(lines, row, language);
    const opener = !comment && line.length < 500 && line.trimEnd().at(-1);
    const isHeader = (opener === "{" || opener === ":") && functionHeader.test(headerAt(lines, row).trim());
    const end = comment || (isHeader && bodyEnd(lines, row, opener === "{"));
    if (!end) continue;
    const start = comment ? row : row + 1;
    kept.fill("", start, end);
    if (comment) [kept[start], kept[end - 1]] = ["/*", "*/"];
    else if (opener === ":") kept[end - 1] = `${line.slice(0, indentOf(line))} pass`;
    gaps.push({ start, end, isComment: Boolean(comment) });
    row = end - 1;
  }
  return { text: kept.join("\n"), gaps };
}

/** Whether the parser stumbled where something was blanked. */
export function isInDoubt(root: Node, { gaps }: Hollowed): boolean {
  if (!root.hasError) return false;
  const broken = root.isError ? [root] : root.children.filter(({ hasError }) => hasError);
  return broken.some(({ startPosition, endPosition }) =>
    gaps.some(
      ({ start, end, isComment }) => !isComment && start <= endPosition.row + 1 && end >= startPosition.row,
    ),
  );
}
