// Decides which recorded edit wrote each line that a change added. An edit keeps no text, only marks of its longest
// new lines. Those show where it landed, and that any longer line beside them is someone else's.
import { MARKS_PER_EDIT, MAX_MARKED_LINES, stripFormatting } from "@lorepin/clients/internal";
import { positionsOf } from "@lorepin/core-store/internal";
import type { RecordedAction } from "@lorepin/session-memory/internal";

export type Edit = RecordedAction<"edit">;

/** A shorter line may well have been written twice. */
const DISTINCT_LENGTH = 20;
/** An edit reaches across this many unchanged lines. */
const NEAR = 6;
/** Most edits end within this many lines of their marks. */
const USUAL_REACH = 12;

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

interface LocatedEdit {
  edit: Edit;
  /** The added lines that have one of its marks. */
  lines: number[];
}

const lengthOf = (mark: string): number => Number.parseInt(mark, 10);

/** The marks that are enough to show where an edit landed: the long ones, or else its longest. */
export function tellingMarks({ marks }: Edit): string[] {
  const needed = Math.min(DISTINCT_LENGTH, Math.max(...marks.map(lengthOf)));
  return marks.filter((mark) => lengthOf(mark) >= needed);
}

/** Returns a function that gives the lines of each occurrence of a mark. A formatter may have wrapped it over several. */
function markFinder(lines: string[]): (mark: string) => number[][] {
  const text = lines.join("");
  const lineAt = new Uint32Array(text.length);
  let offset = 0;
  for (const [index, { length }] of lines.entries()) {
    lineAt.fill(index + 1, offset, offset + length);
    offset += length;
  }
  return (mark) => {
    const [length = 0, wanted] = mark.split(":").map(Number);
    return positionsOf(text, length, (hash) => hash === wanted).flatMap(([start]) => {
      const [first = 0, last = 0] = [lineAt[start], lineAt[start + length - 1]];
      const isWhole = lineAt[start - 1] !== first && lineAt[start + length] !== last;
      if (!isWhole && length < DISTINCT_LENGTH) return [];
      return [Array.from({ length: last - first + 1 }, (_, index) => first + index)];
    });
  };
}

const strippedLines = (text: string): string[] => text.split("\n").map(stripFormatting);

function locate({ before, added, edits, since }: ChangeEvidence, lines: string[]): LocatedEdit[] {
  // Searching all of a large file for every mark would take seconds. A wrapped line may reach past the added ones.
  const nearAdded = lines.map((text, index) => ([0, 1, 2].some((it) => added.has(index + it)) ? text : ""));
  const [inBefore, inAfter] = [markFinder(strippedLines(before)), markFinder(nearAdded)];
  return edits.map((edit) => {
    const isOld = edit.at < since;
    const found = edit.marks.map((mark) => ({
      mark,
      places: inAfter(mark).filter((place) => place.some((line) => added.has(line))),
    }));
    const hasLanded = (): boolean => edit.marks.some((mark) => inBefore(mark).length > 0);
    const telling = tellingMarks(edit).filter((mark) => !isOld || lengthOf(mark) >= DISTINCT_LENGTH);
    const isDistinct = found.some(({ mark, places }) => places.length > 0 && telling.includes(mark));
    if (!isDistinct || (isOld && hasLanded())) return { edit, lines: [] };
    // A line that occurs more than once says nothing about where the edit was, if another mark does.
    const unique = found.filter(({ places }) => places.length === 1);
    return { edit, lines: (unique.length > 0 ? unique : found).flatMap(({ places }) => places.flat()) };
  });
}

/** Returns the edit behind each added line for which there is enough evidence. */
export function authorsOf(evidence: ChangeEvidence): Map<number, Edit> {
  const { added, since, committers } = evidence;
  const lines = strippedLines(evidence.after);
  const located = locate(evidence, lines);
  const landed = located.filter((it) => it.lines.length > 0);
  const marked = new Map(landed.flatMap(({ edit, lines }) => lines.map((line) => [line, edit] as const)));
  const oldText = stripFormatting(evidence.before);
  const unchangedUpTo = [0];
  for (const [index, text] of lines.entries())
    unchangedUpTo.push((unchangedUpTo[index] ?? 0) + Number(text !== "" && !added.has(index + 1)));
  const gap = (a: number, b: number): number => Math.abs((unchangedUpTo[a] ?? 0) - (unchangedUpTo[b] ?? 0));

  /** Whether the edit could have written this line without marking it. */
  const couldHold = ({ marks }: Edit, text: string): boolean =>
    (marks.length >= MARKS_PER_EDIT && text.length <= Math.min(...marks.map(lengthOf))) ||
    oldText.includes(text) ||
    text.length < 4;

  const spans = landed.map(({ edit, lines: own }, index) => {
    const [first, last] = [own.reduce((a, b) => Math.min(a, b)), own.reduce((a, b) => Math.max(a, b))];
    // Only the start of a long edit is marked. The first edit to land is the one that may have written it all.
    const isLong = index === 0 && edit.marks.length >= MARKS_PER_EDIT && added.size > MAX_MARKED_LINES;
    const holds = (line: number): boolean =>
      (isLong && line > last) || couldHold(edit, lines[line - 1] ?? "");
    return { edit, first, last, holds };
  });
  /** Lines that no edit explains show that someone else wrote here too. */
  const foreign = [...added].filter((line) => !marked.has(line) && !spans.some(({ holds }) => holds(line)));

  const byPosition = (line: number): Edit[] => {
    const reaching = spans.flatMap(({ edit, first, last, holds }) => {
      const nearest = Math.min(Math.max(line, first), last);
      const isCutOff = foreign.some((it) => (it - line) * (it - nearest) < 0);
      const isReached = holds(line) && gap(nearest, line) <= NEAR && !isCutOff;
      return isReached ? { edit, distance: Math.abs(nearest - line), size: last - first } : [];
    });
    // A later edit lies within the text of an earlier one, and most edits end close to their marks.
    const rivals = reaching.filter(({ distance }, index) => index === 0 || distance <= USUAL_REACH);
    const enclosing = rivals.findLast(({ distance, size }) => distance === 0 && size <= 4 * USUAL_REACH);
    return (enclosing ? [enclosing] : rivals.sort((a, b) => a.distance - b.distance)).map(({ edit }) => edit);
  };

  /** An edit through a script has no marks, and a patch or a rewritten file has lines far from its marks. */
  const byTime = (text: string): Edit[] =>
    located
      .filter(({ edit, lines: own }) =>
        own.length > 0
          ? (committers.has(edit.session) || edit.client === "codex") && couldHold(edit, text)
          : edit.at >= since &&
            committers.has(edit.session) &&
            (edit.marks.length === 0 ? edit.byShell : couldHold(edit, text)),
      )
      .map(({ edit }) => edit)
      .reverse();

  const authors = new Map<number, Edit>();
  for (const line of added) {
    const text = lines[line - 1] ?? "";
    const exact = marked.get(line);
    const near = exact ? [exact] : byPosition(line);
    const candidates = near.length > 0 ? near : byTime(text);
    const [best] = candidates;
    if (best && candidates.every(({ session }) => session === best.session)) authors.set(line, best);
  }
  return authors;
}
