// A mark is the length and hash of a line that an edit added. It shows later whether the edit is still in the file,
// without storing any of the file's text, even if a formatter has changed spacing, quotes and commas since.

import { redact } from "@lorepin/core-store";
import { hashText, positionsOf } from "@lorepin/core-store/internal";

/** How many of its longest new lines an edit marks. */
export const MARKS_PER_EDIT = 3;
/** Only this many of the first new lines are considered. */
export const MAX_MARKED_LINES = 200;
const MAX_LINE = 300;

/** Removes what a formatter may change. */
export const stripFormatting = (text: string): string => text.replace(/[\s"'`,;()]+/g, "");

export function marksOf(before: string, after: string): string[] {
  const known = new Set(before.split("\n"));
  const added = after.split("\n").filter((line) => line.length <= MAX_LINE && !known.has(line));
  const old = stripFormatting(before);
  const longest = [...new Set(added.slice(0, MAX_MARKED_LINES))]
    .filter((line) => !old.includes(stripFormatting(line)))
    .sort((a, b) => stripFormatting(b).length - stripFormatting(a).length)
    .slice(0, MARKS_PER_EDIT);
  const harmless = longest.filter((line) => redact(line) === line).map(stripFormatting);
  return harmless.map((line) => `${line.length}:${hashText(line)}`);
}

export function marksOfDiff(diff: string): string[] {
  const lines = diff.split("\n");
  const side = (signs: string): string =>
    lines.flatMap((line) => (signs.includes(line[0] ?? "?") ? line.slice(1) : [])).join("\n");
  return marksOf(side("- "), side("+"));
}

/** Whether a file's content still has any of the marked lines. */
export function hasAnyMark(content: string, marks: string[]): boolean {
  const text = stripFormatting(content);
  return marks.some((mark) => {
    const [length = 0, wanted] = mark.split(":").map(Number);
    return positionsOf(text, length, (hash) => hash === wanted).length > 0;
  });
}
