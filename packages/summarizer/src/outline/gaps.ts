// Finds the rows, other than whole bodies, that can be blanked before parsing.
import type { Language } from "../languages/language.ts";

/** A line that belongs to the statement above it, although it is indented no further. */
const SAME_STATEMENT = /^\s*(?:[^\w\s@#/"'`]|(?:else|elif|except|catch|finally|where)\b)/;
/** A line that belongs to the statement below it. */
const ABOVE_STATEMENT = /^\s*(?:[@#*]|\/[/*])/;
const OPENS_DOCS = /^\s*r?(""")(?!.*""")/;
const OPENS_TEXT = /^\s*\w+ = (?:[\w.]+\()?r?("""|''')\\?\s*$/;

/** Rows that are blanked. `end` is the row after them. */
export interface Gap {
  kind: "code" | "comment";
  start: number;
  end: number;
  /** Replacement text for the first and the last row. */
  first?: string;
  last?: string;
}

export const indentOf = (line = ""): number => line.search(/\S/);

/** An unpaired quote means that the line which seemed to end a body may be inside a string. */
export function hasOpenString(body: string, quotes = ['"']): boolean {
  return quotes.some((quote) => {
    let isOpen = false;
    for (let at = body.indexOf(quote); at >= 0; at = body.indexOf(quote, at + quote.length)) isOpen = !isOpen;
    return isOpen;
  });
}

/** Returns the comment to blank, the row after a comment that must stay, or `undefined` if none starts here. */
export function commentAt(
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
export function statementsAt(lines: string[], row: number, { blankableLine }: Language): Gap | undefined {
  let end = row;
  while (blankableLine?.pattern.test(lines[end] ?? "")) end++;
  const first = blankableLine?.placeholder;
  return end > row ? { kind: "code", start: row, end, first, last: end > row + 1 ? "" : first } : undefined;
}

/** Returns the inner lines of a Python string that starts here as a variable's value, or as the file's docs. */
export function longStringAt(lines: string[], row: number): Gap | undefined {
  const line = lines[row] ?? "";
  const quote = line.match(row === 0 ? OPENS_DOCS : OPENS_TEXT)?.[1];
  let end = row + 1;
  while (quote && end < lines.length && !lines[end]?.includes(quote)) end++;
  return end < lines.length && end > row + 1 ? { kind: "comment", start: row + 1, end } : undefined;
}

/** The rows of a body that may start a nested definition. The examples in a docstring do not. */
export function hintRows(lines: string[], { start, end }: Gap, hint: RegExp): number[] {
  const rows: number[] = [];
  let isInDocs = false;
  for (let row = start; row < end; row++) {
    const line = lines[row] ?? "";
    if (isInDocs) isInDocs = !line.includes('"""');
    else if (row === start && OPENS_DOCS.test(line)) isInDocs = true;
    // A hint's pattern can be slow on a long line.
    else if (hint.test(line.slice(0, 300))) rows.push(row);
  }
  return rows;
}

/** In a body that has nested definitions at the rows `hints`, returns the runs of statements between them. */
export function gapsAround(
  lines: string[],
  body: Gap,
  hints: number[],
  { multilineQuotes, docstrings }: Language,
): Gap[] {
  const first = lines.slice(body.start, body.end).find((line) => indentOf(line) >= 0) ?? "";
  const indent = indentOf(first);
  const margin = first.slice(0, indent);
  const isStart = (row: number): boolean =>
    indentOf(lines[row]) === indent && !SAME_STATEMENT.test(lines[row] ?? "");
  const gaps: Gap[] = [];
  let start = body.start;
  for (const hint of [...hints, body.end]) {
    if (hint < start) continue;
    let end = hint;
    if (hint < body.end) while (end > start && !isStart(end)) end--;
    for (let row = end - 1; hint < body.end && row >= start; row--) {
      if (!isStart(row)) continue;
      if (!ABOVE_STATEMENT.test(lines[row] ?? "")) break;
      end = row;
    }
    // A hint can be inside a string, and then so are the ends of the runs.
    const run = lines.slice(start, end).join("\n");
    if (hasOpenString(run, multilineQuotes)) return gaps;
    // A Python block ends with its last statement, so one must stand there.
    const last = docstrings ? `${margin}0` : "";
    if (end > start && run.split("{").length === run.split("}").length)
      gaps.push({ kind: "code", start, end, last });
    for (start = hint + 1; start < body.end && !isStart(start); ) start++;
    if (hasOpenString(lines.slice(end, start).join("\n"), multilineQuotes)) return gaps;
  }
  return gaps;
}
