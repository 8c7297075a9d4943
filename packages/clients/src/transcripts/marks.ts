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

/** A line that an edit added, and its text without formatting. */
type AddedLine = { line: string; text: string };

function addedLines(before: string, after: string): AddedLine[] {
  const known = new Set(before.split("\n"));
  const added = after.split("\n").filter((line) => !known.has(line));
  return added.map((line) => ({ line, text: stripFormatting(line) }));
}

function longestMarks(before: string, added: AddedLine[]): string[] {
  const candidates = added.filter(({ line }) => line.length <= MAX_MARKED_LENGTH).slice(0, MAX_LINES);
  const old = stripFormatting(before);
  return [...new Map(candidates.map((it) => [it.line, it])).values()]
    .filter(({ text }) => !old.includes(text))
    .sort((a, b) => b.text.length - a.text.length)
    .slice(0, MARKS_PER_EDIT)
    .filter(({ line }) => redact(line) === line)
    .map(({ text }) => markOf(text));
}

export const marksOf = (before: string, after: string): string[] =>
  longestMarks(before, addedLines(before, after));

export function editMarks(before: string, after: string): EditMarks {
  const all = addedLines(before, after);
  const [marks, added] = [longestMarks(before, all), all.slice(0, MAX_LINE_MARKS)];
  // The lines are redacted together, since a key may span several.
  const whole = added.map(({ line }) => line).join("\n");
  const redacted = redact(whole);
  const harmless = redacted === whole ? undefined : new Set(redacted.split("\n"));
  const marked = added.filter(
    ({ line, text }) => text.length >= MIN_MARKED_LENGTH && (harmless?.has(line) ?? true),
  );
  const others = new Set(marked.map(({ text }) => markOf(text.slice(0, MAX_MARKED_LENGTH))));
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
