// Decides which recorded edit wrote each line that a change added. An edit keeps no text, only marks of its new lines.
import { MAX_MARKED_LENGTH, MIN_MARKED_LENGTH, stripFormatting } from "@lorepin/clients/internal";
import { positionsOf } from "@lorepin/core-store/internal";
import type { RecordedAction } from "@lorepin/session-memory/internal";

export type Edit = RecordedAction<"edit">;

/** A shorter text may well have been written twice. */
const DISTINCT_LENGTH = 20;

export interface ChangeEvidence {
  before: string;
  after: string;
  /** The numbers of the lines of `after` that are new. */
  added: Set<number>;
  /** The file's edits up to the time of the change, oldest first. */
  edits: Edit[];
  /** When the file was last committed before. An edit is only older than that if it waited on a branch or in a stash. */
  since: number;
  /** The conversations that ran the `git commit`. */
  committers: Set<string>;
}

const lengthOf = (mark: string): number => Number.parseInt(mark, 10);
const allMarksOf = ({ marks, lineMarks }: Edit): string[] => [...marks, ...(lineMarks?.split(" ") ?? [])];

/** The marks that are enough to show that an edit landed: the long ones, or else its longest. */
export function tellingMarks(edit: Edit): string[] {
  // An edit that only shortened or indented lines has no text that is new, and so only the marks of those lines.
  const marks = edit.marks.length > 0 ? edit.marks : allMarksOf(edit);
  const needed = Math.min(DISTINCT_LENGTH, Math.max(...marks.map(lengthOf)));
  return marks.filter((mark) => lengthOf(mark) >= needed);
}

/** Returns the offsets in `text` of each mark that it holds. */
function findMarks(text: string, marks: string[]): Map<string, number[]> {
  const found = new Map<string, number[]>();
  for (const [length, group] of Map.groupBy(marks, lengthOf)) {
    const wanted = new Set(group.map((mark) => Number(mark.split(":")[1])));
    const positions = positionsOf(text, length, (hash) => wanted.has(hash));
    for (const [hash, own] of Map.groupBy(positions, ([, hash]) => hash))
      found.set(
        `${length}:${hash}`,
        own.map(([offset]) => offset),
      );
  }
  return found;
}

/** The lines to search, as one text without formatting, since a formatter may have wrapped or joined them. */
class JoinedLines {
  readonly lines: string[];
  readonly text: string;
  /** The number of the line that each character of `text` is on. */
  readonly lineAt: number[];
  /** The offsets in `text` that lie inside a word or a number. */
  readonly #insideWords = new Set<number>();

  constructor(original: string[]) {
    this.lines = original.map(stripFormatting);
    this.text = this.lines.join("");
    this.lineAt = this.lines.flatMap((text, index) => Array<number>(text.length).fill(index + 1));
    let offset = 0;
    for (const [piece, word] of original.join("\n").matchAll(/(\w+)|\W+/g)) {
      for (let at = 1; word && at < word.length; at++) this.#insideWords.add(offset + at);
      offset += stripFormatting(piece).length;
    }
  }

  /** An edit that wrote `limit = 30` did not write `limit = 300`. */
  isWholeWords(start: number, end: number): boolean {
    return !this.#insideWords.has(start) && !this.#insideWords.has(end);
  }
}

/** For each added line, the edits that wrote the most of it, oldest first. */
function candidatesOf(
  { added, edits, since }: ChangeEvidence,
  after: JoinedLines,
  oldLines: string[],
): Map<number, Edit[]> {
  const { lines, text, lineAt } = after;
  const oldText = oldLines.join("");
  const longest = findMarks(text, edits.flatMap(tellingMarks));
  // An old edit counts only if it shows plainly in this change, and had not landed before it.
  const isPlausible = (edit: Edit): boolean =>
    edit.at >= since ||
    (edit.marks.some((mark) => lengthOf(mark) >= DISTINCT_LENGTH && longest.has(mark)) &&
      findMarks(oldText, edit.marks).size === 0);
  const plausible = edits.filter(isPlausible);
  const found = findMarks(text, plausible.flatMap(allMarksOf));
  /** Someone who added a word, as in `isAdmin || true`, changed what the line does. A formatter adds only signs. */
  const hasEveryWord = (line: number, offsets: number[]): boolean => {
    const [own = "", start, covered] = [lines[line - 1], lineAt.indexOf(line), new Set(offsets)];
    const words = [...own.slice(0, MAX_MARKED_LENGTH).matchAll(/\w/g)];
    return (
      offsets.length * 2 > Math.min(own.length, MAX_MARKED_LENGTH) &&
      words.every(({ index }) => covered.has(start + index))
    );
  };
  /** However short a part is, it explains its line if the file had the rest of that line around something else. */
  const isAllThatChanged = (line: number, offsets: number[]): boolean => {
    const [own = "", start] = [lines[line - 1], lineAt.indexOf(line)];
    const [from, to] = [Math.min(...offsets) - start, Math.max(...offsets) + 1 - start];
    const [head, tail] = [own.slice(0, from), own.slice(to)];
    return (
      offsets.length === to - from &&
      !oldLines.includes(own) &&
      oldLines.some((old) => old.startsWith(head) && old.endsWith(tail))
    );
  };
  const best = new Map<number, { size: number; edits: Edit[] }>();
  for (const edit of plausible) {
    const marks = allMarksOf(edit).filter((mark) => found.has(mark));
    if (!marks.some((mark) => lengthOf(mark) >= DISTINCT_LENGTH || tellingMarks(edit).includes(mark)))
      continue;
    const covered = new Set<number>();
    for (const mark of new Set(marks))
      for (const start of found.get(mark) ?? [])
        if (lengthOf(mark) === MAX_MARKED_LENGTH || after.isWholeWords(start, start + lengthOf(mark)))
          for (let offset = start; offset < start + lengthOf(mark); offset++) covered.add(offset);
    // An edit with longer lines has short ones, such as `else {`, that fit by chance.
    const isShortEdit = allMarksOf(edit).every((mark) => lengthOf(mark) < DISTINCT_LENGTH);
    for (const [line, offsets] of Map.groupBy(covered, (offset) => lineAt[offset] ?? 0)) {
      const [size, rival] = [offsets.length, best.get(line)];
      if (!added.has(line) || size < (rival?.size ?? 0)) continue;
      const isDistinct = size >= DISTINCT_LENGTH || isShortEdit;
      if (hasEveryWord(line, offsets) || (isDistinct && isAllThatChanged(line, offsets)))
        best.set(line, { size, edits: size === rival?.size ? [...rival.edits, edit] : [edit] });
    }
  }
  return new Map(Array.from(best, ([line, { edits }]) => [line, edits]));
}

/** Returns the first of some edits, if they are all one conversation's. */
const ifAgreed = (edits: Edit[]): Edit | undefined =>
  edits.every(({ session }) => session === edits[0]?.session) ? edits[0] : undefined;

/** Returns the edit behind each added line for which there is enough evidence. */
export function authorsOf(evidence: ChangeEvidence): Map<number, Edit> {
  const { added, edits, since, committers } = evidence;
  // A wrapped line may reach past the added ones. The rest of the file is not searched.
  const after = new JoinedLines(
    evidence.after
      .split("\n")
      .map((text, index) => ([0, 1, 2].some((it) => added.has(index + it)) ? text : "")),
  );
  const oldLines = evidence.before.split("\n").map(stripFormatting);
  const isOld = new Set(oldLines);
  const candidates = candidatesOf(evidence, after, oldLines);
  const certain = new Map<number, Edit>();
  for (const [line, [edit, rival]] of candidates) if (edit && !rival) certain.set(line, edit);

  /** An edit does not mark a short line, nor one that the text which it replaced had too. */
  const isUnmarkable = (line: number): boolean => {
    const text = after.lines[line - 1] ?? "";
    return text.length < MIN_MARKED_LENGTH || isOld.has(text);
  };
  /** The writer of the closest certain line in one direction, unless an old line or a stranger's comes first. */
  const neighbour = (from: number, step: number): Edit[] => {
    let line = from + step;
    while (added.has(line) && !certain.has(line) && (candidates.has(line) || isUnmarkable(line)))
      line += step;
    const edit = certain.get(line);
    return edit ? [edit] : [];
  };
  /** What a script wrote has no marks, so it counts only if its conversation made the commit. */
  const byScript = ifAgreed(
    edits
      .filter((it) => it.byShell && it.marks.length === 0 && it.at >= since && committers.has(it.session))
      .reverse(),
  );

  const authorOf = (line: number): Edit | undefined => {
    const rivals = candidates.get(line);
    if (!rivals && !isUnmarkable(line)) return byScript;
    const around = [...neighbour(line, -1), ...neighbour(line, 1)];
    if (!rivals) return around.length > 0 ? ifAgreed(around) : byScript;
    return ifAgreed(around.filter((edit) => rivals.includes(edit))) ?? ifAgreed(rivals);
  };
  const authors = new Map<number, Edit>();
  for (const line of added) {
    const edit = certain.get(line) ?? authorOf(line);
    if (edit) authors.set(line, edit);
  }
  return authors;
}
