// A mark is the length and hash of a line that an edit added. It shows later whether the edit is still in the file,
// without storing any of the file's text, even if a formatter has changed spacing, quotes and commas since.

import { redact } from "@lorepin/core-store";
import { hashText, positionsOf } from "@lorepin/core-store/internal";

const MARKS_PER_EDIT = 3;
const MAX_LINES = 200;
/** Of a longer line, `lineMarks` has the start. */
export const MAX_MARKED_LENGTH = 300;
/** Of each edit, `lineMarks` covers this many new lines. */
const MAX_LINE_MARKS = 2000;
/** A shorter line is left out of `lineMarks`: it tells little, and could be guessed from its hash. */
export const MIN_MARKED_LENGTH = 8;

/** What is kept of the text that an edit wrote. */
export interface EditMarks {
  /** The marks of its longest new lines, which are enough to tell whether it is still in the file. */
  marks: string[];
  /** The marks of its other new lines, with spaces between, which tell who wrote a line. Older entries have none. */
  lineMarks?: string;
}

/** Removes what a formatter may change. */
export const stripFormatting = (text: string): string => text.replace(/[\s"'`,;()]+/g, "");

const markOf = (text: string): string => `${text.length}:${hashText(text)}`;

export function marksOf(before: string, after: string): string[] {
  const known = new Set(before.split("\n"));
  const added = after.split("\n").filter((line) => line.length <= MAX_MARKED_LENGTH && !known.has(line));
  const old = stripFormatting(before);
  const longest = [...new Set(added.slice(0, MAX_LINES))]
    .filter((line) => !old.includes(stripFormatting(line)))
    .sort((a, b) => stripFormatting(b).length - stripFormatting(a).length)
    .slice(0, MARKS_PER_EDIT);
  const harmless = longest.filter((line) => redact(line) === line).map(stripFormatting);
  return harmless.map(markOf);
}

export function editMarks(before: string, after: string): EditMarks {
  const marks = marksOf(before, after);
  const known = new Set(before.split("\n"));
  const added = after
    .split("\n")
    .filter((line) => !known.has(line))
    .slice(0, MAX_LINE_MARKS);
  // The lines are redacted together, since a key may span several.
  const harmless = new Set(redact(added.join("\n")).split("\n"));
  const texts = added
    .filter((line) => harmless.has(line))
    .map((line) => stripFormatting(line).slice(0, MAX_MARKED_LENGTH));
  const others = new Set(texts.filter((text) => text.length >= MIN_MARKED_LENGTH).map(markOf));
  for (const mark of marks) others.delete(mark);
  return { marks, ...(others.size > 0 && { lineMarks: [...others].join(" ") }) };
}

export function marksOfDiff(diff: string): EditMarks {
  const lines = diff.split("\n");
  const side = (signs: string): string =>
    lines.flatMap((line) => (signs.includes(line[0] ?? "?") ? line.slice(1) : [])).join("\n");
  return editMarks(side("- "), side("+"));
}

/** Whether a file's content still has any of the marked lines. */
export function hasAnyMark(content: string, marks: string[]): boolean {
  const text = stripFormatting(content);
  return marks.some((mark) => {
    const [length = 0, wanted] = mark.split(":").map(Number);
    return positionsOf(text, length, (hash) => hash === wanted, 1).length > 0;
  });
}
