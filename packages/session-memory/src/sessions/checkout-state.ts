// The edited files as a session left them, and what has become of them since.

import { readFileSync, type Stats, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasAnyMark } from "@lorepin/clients/internal";
import { hashText, ifExists } from "@lorepin/core-store/internal";
import { type EditedFile, type Handoff, projectFiles } from "../handoff/handoff.ts";

const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** A file's time comes from a coarser clock than a transcript's, and can be this much behind. */
const TICK_MS = 10;
/** An edit has the time of its result, which a shell command may give this long after it wrote the file. */
const MAX_CALL_MS = 600_000;

interface EditedFileState {
  path: string;
  /** Size and time: while they stay the same, the file need not be read. */
  stamp: string;
  hash: number | null;
  hasEdit: boolean;
}

/** A worktree as a session left it. */
export interface CheckoutState {
  /** The hand-off's times when this state was captured. */
  actedAt: number;
  workedAt: number;
  /** The branch's commit at the last edit or commit, or null if it had none. */
  head: string | null;
  /** The moment that `files` describes. */
  at: number;
  /** It lacks the files that had changed again by the time the state was captured. */
  files: EditedFileState[];
}

/**
 * "touched" is newer than the session, with nothing to compare its content to. "undone" is an edit that the session
 * took back itself, and "edit-gone" one that has gone since.
 */
export type EditedFileStatus = "as-left" | "touched" | "changed" | "undone" | "edit-gone";

const statOf = (root: string, path: string): Stats | undefined => ifExists(() => statSync(join(root, path)));
const stampOf = (stats: Stats | undefined): string => (stats ? `${stats.size}:${stats.mtimeMs}` : "missing");

/** Returns when a file last changed. For a deleted file, that is when its nearest folder last changed. */
function changedAt(root: string, path: string): number {
  const stats = statOf(root, path);
  return stats || path === "." ? Math.floor(stats?.mtimeMs ?? 0) : changedAt(root, dirname(path));
}

function stateOf(root: string, { path, deleted, marks }: EditedFile): EditedFileState {
  const stats = statOf(root, path);
  const isReadable = stats?.isFile() && stats.size <= MAX_FILE_BYTES;
  const content = isReadable ? ifExists(() => readFileSync(join(root, path), "utf8")) : undefined;
  const hasMarks = content === undefined || marks.length === 0 || hasAnyMark(content, marks);
  const hasEdit = deleted ? !stats : Boolean(stats) && hasMarks;
  return { path, stamp: stampOf(stats), hash: content === undefined ? null : hashText(content), hasEdit };
}

export function captureCheckoutState(
  root: string,
  handoff: Handoff,
  now: Pick<CheckoutState, "at" | "head">,
  previous?: CheckoutState,
): CheckoutState {
  const files = projectFiles(handoff).flatMap((file) => {
    const changed = changedAt(root, file.path);
    // A file that is older than the edit was put back from elsewhere, by whom and when nothing says.
    const isOurs =
      changed <= now.at &&
      changed >= file.at - MAX_CALL_MS &&
      (changed >= handoff.turnAt - TICK_MS || !previous || file.at > previous.at);
    // What changed between two turns, or after the last, is not the agent's doing.
    if (isOurs) return [stateOf(root, file)];
    return previous && file.at <= previous.at ? previous.files.filter(({ path }) => path === file.path) : [];
  });
  return { actedAt: handoff.actedAt, workedAt: handoff.workedAt ?? handoff.startedAt, ...now, files };
}

/** Says what has become of an edit, from the file alone. */
export function fileStatus(
  root: string,
  file: EditedFile,
  checkout: Pick<CheckoutState, "at" | "files">,
): EditedFileStatus {
  const left = checkout.files.find(({ path }) => path === file.path);
  const now = left?.stamp === stampOf(statOf(root, file.path)) ? left : stateOf(root, file);
  if (!now.hasEdit) return left?.hasEdit === false ? "undone" : "edit-gone";
  if (!left) return !file.deleted && changedAt(root, file.path) > checkout.at ? "touched" : "as-left";
  return now === left || (now.hash !== null && now.hash === left.hash) ? "as-left" : "changed";
}

/** For each of a hand-off's latest edits, whether a checkout holds it, however it got there: a squash keeps no hash. */
export const latestEditsIn = (root: string, handoff: Handoff): boolean[] =>
  projectFiles(handoff)
    .filter(({ marks }) => marks.length > 0)
    .slice(-5)
    .map((file) => stateOf(root, file).hasEdit);
