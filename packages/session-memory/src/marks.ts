// A mark stands for a line that an edit added. It tells later whether the edit is still in the file, without
// keeping any of the file's text, and whatever a formatter has done to spacing, quotes and commas since.
import { redact } from "@lorepin/core-store";

const BASE = 1_000_003;
const MARKS_PER_EDIT = 3;
const MAX_LINES = 200;
const MAX_LINE = 300;

const squeeze = (text: string): string => text.replace(/[\s"'`,;()]+/g, "");

/** A polynomial hash, chosen because it can roll along a text. */
export function hashText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++)
    hash = (Math.imul(hash, BASE) + text.charCodeAt(index)) | 0;
  return hash;
}

export function marksOf(before: string, after: string): string[] {
  const known = new Set(before.split("\n"));
  const added = after.split("\n").filter((line) => line.length <= MAX_LINE && !known.has(line));
  const old = squeeze(before);
  const longest = [...new Set(added.slice(0, MAX_LINES))]
    .filter((line) => !old.includes(squeeze(line)))
    .sort((a, b) => squeeze(b).length - squeeze(a).length)
    .slice(0, MARKS_PER_EDIT);
  const harmless = longest.filter((line) => redact(line) === line).map(squeeze);
  return harmless.map((line) => `${line.length}:${hashText(line)}`);
}

export function marksOfDiff(diff: string): string[] {
  const lines = diff.split("\n");
  const side = (signs: string): string =>
    lines.flatMap((line) => (signs.includes(line[0] ?? "?") ? line.slice(1) : [])).join("\n");
  return marksOf(side("- "), side("+"));
}

/** Each place where the hash of `length` characters is a wanted one, with that hash. */
export function positionsOf(
  text: string,
  length: number,
  isWanted: (hash: number) => boolean,
): [number, number][] {
  const found: [number, number][] = [];
  let power = 1;
  for (let count = 0; count < length; count++) power = Math.imul(power, BASE);
  let hash = hashText(text.slice(0, length));
  for (let end = length; end <= text.length; end++) {
    if (isWanted(hash)) found.push([end - length, hash]);
    hash =
      (Math.imul(hash, BASE) + text.charCodeAt(end) - Math.imul(power, text.charCodeAt(end - length))) | 0;
  }
  return found;
}

function contains(text: string, mark: string): boolean {
  const [length = 0, wanted] = mark.split(":").map(Number);
  return positionsOf(text, length, (hash) => hash === wanted).length > 0;
}

export function hasAnyMark(content: string, marks: string[]): boolean {
  const text = squeeze(content);
  return marks.some((mark) => contains(text, mark));
}
