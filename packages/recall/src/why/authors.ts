// Decides which recorded edit wrote each line that a change added. An edit keeps no text, only marks of its new lines.
import { MIN_MARKED_LENGTH, stripFormatting } from "@lorepin/clients/internal";
import { positionsOf } from "@lorepin/core-store/internal";
import type { RecordedAction } from "@lorepin/session-memory/internal";

export type Edit = RecordedAction<"edit">;

/** A shorter text may well have been written twice. */
const DISTINCT_LENGTH = 20;
/** An edit wrote a line if it wrote a distinct part of it, or this share. */
const MOST_OF_LINE = 0.8;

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
export function tellingMarks({ marks }: Edit): string[] {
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

/**
 * For each added line, the edits that wrote the most of it, oldest first. The lines are searched as one text, since a
 * formatter may have wrapped or joined them.
 */
function candidatesOf(
  { added, edits, since }: ChangeEvidence,
  lines: string[],
  oldText: string,
): Map<number, Edit[]> {
  const lineAt = lines.flatMap((text, index) => Array<number>(text.length).fill(index + 1));
  const text = lines.join("");
  const longest = findMarks(text, edits.flatMap(tellingMarks));
  // An old edit counts only if it shows plainly in this change, and had not landed before it.
  const isPlausible = (edit: Edit): boolean =>
    edit.at >= since ||
    (edit.marks.some((mark) => lengthOf(mark) >= DISTINCT_LENGTH && longest.has(mark)) &&
      findMarks(oldText, edit.marks).size === 0);
  const plausible = edits.filter(isPlausible);
  const found = findMarks(text, plausible.flatMap(allMarksOf));
  const best = new Map<number, { size: number; edits: Edit[] }>();
  for (const edit of plausible) {
    const marks = allMarksOf(edit).filter((mark) => found.has(mark));
    if (!marks.some((mark) => lengthOf(mark) >= DISTINCT_LENGTH || tellingMarks(edit).includes(mark)))
      continue;
    const covered = new Set<number>();
    for (const mark of new Set(marks))
      for (const start of found.get(mark) ?? [])
        for (let offset = start; offset < start + lengthOf(mark); offset++) covered.add(offset);
    for (const [line, { length: size }] of Map.groupBy(covered, (offset) => lineAt[offset] ?? 0)) {
      const needed = Math.min(DISTINCT_LENGTH, MOST_OF_LINE * (lines[line - 1] ?? "").length);
      const rival = best.get(line);
      if (!added.has(line) || size < needed || size < (rival?.size ?? 0)) continue;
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
  const lines = evidence.after
    .split("\n")
    .map((text, index) => ([0, 1, 2].some((it) => added.has(index + it)) ? stripFormatting(text) : ""));
  const oldLines = evidence.before.split("\n").map(stripFormatting);
  const isOld = new Set(oldLines);
  const candidates = candidatesOf(evidence, lines, oldLines.join(""));
  const certain = new Map<number, Edit>();
  for (const [line, [edit, rival]] of candidates) if (edit && !rival) certain.set(line, edit);

  /** An edit does not mark a short line, nor one that the text which it replaced had too. */
  const isUnmarkable = (line: number): boolean => {
    const text = lines[line - 1] ?? "";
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
