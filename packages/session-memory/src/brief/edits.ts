// A hand-off's edits, and how to recognize them in a file or a diff.
import { hasAnyMark } from "@lorepin/clients/internal";
import type { ChangedLines } from "@lorepin/git-tracker/internal";
import { type EditedFile, type Handoff, projectFiles } from "../handoff/handoff.ts";
import { type EditedFileStatus, fileStatus } from "../sessions/checkout-state.ts";
import type { StoredHandoff } from "../sessions/handoffs.ts";

/** More paths than this may not fit on a command line, so git is then asked about the whole checkout. */
const MAX_NAMED_PATHS = 150;
/** Git dates a commit to the second. */
export const SECOND_MS = 1000;

export interface Edit {
  stored: StoredHandoff;
  file: EditedFile;
  /** The path that was edited, if the file has been renamed since. */
  formerPath?: string;
}

export const workKey = ({ handoff }: StoredHandoff): string => `${handoff.sessionId} ${handoff.branch ?? ""}`;
export const worktreeOf = ({ handoff, worktree }: StoredHandoff): string => handoff.worktree ?? worktree;

export const editStatus = (root: string, { stored: { handoff, checkout }, file }: Edit): EditedFileStatus =>
  fileStatus(root, file, checkout ?? { at: handoff.actedAt, files: [] });

export const isGone = (root: string, edit: Edit): boolean =>
  ["edit-gone", "undone"].includes(editStatus(root, edit));

/** Whether the conversation itself committed after its last edit. */
export const isInOwnCommits = (handoff: Handoff): boolean =>
  projectFiles(handoff).every(({ at }) => at <= (handoff.committedAt ?? 0));

export function pathspecOf(edits: Edit[]): string[] {
  const paths = [...new Set(edits.map(({ file }) => file.path))];
  return paths.length > MAX_NAMED_PATHS ? ["."] : paths;
}

/** The time before which no commit can hold any of the edits. */
export const earliestOf = (edits: Edit[]): number =>
  edits.reduce((at, { stored }) => Math.min(at, stored.handoff.startedAt), Date.now()) - SECOND_MS;

/** A mark starts with the length of its line. */
export const lengthOf = (marks: string[]): number =>
  marks.reduce((sum, mark) => sum + Number.parseInt(mark, 10), 0);

/**
 * Whether a diff adds at least half of an edit's marked text, since later work may write a short line again by chance. A
 * line that is also removed was committed, and has only been moved or indented since.
 */
export function addsMarks(
  { added, removed }: Pick<ChangedLines, "added" | "removed">,
  marks: string[],
): boolean {
  const found = marks.filter((mark) => hasAnyMark(added, [mark]) && !hasAnyMark(removed, [mark]));
  return marks.length > 0 && lengthOf(found) * 2 >= lengthOf(marks);
}

export const addsEdit = (changes: ChangedLines[], { path, marks }: EditedFile): boolean =>
  changes.some((it) => it.path === path && addsMarks(it, marks));

export const isSinceStart = ({ at }: { at: number }, { handoff }: StoredHandoff): boolean =>
  at + SECOND_MS > handoff.startedAt;
