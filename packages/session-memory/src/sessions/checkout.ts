// The edited files as a session left them, and what has become of them since.
import { readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { ifExists } from "@lorepin/core-store";
import { type EditedFile, type Handoff, projectFiles } from "../handoff/handoff.ts";
import { hasAnyMark, hashText } from "../marks.ts";

const MAX_FILE_BYTES = 2 * 1024 * 1024;

interface FileState {
  path: string;
  /** Size and time: while they stay the same, the file need not be read. */
  stamp: string;
  hash: number | null;
  hasEdit: boolean;
}

/** A worktree at the end of a session's last action. */
export interface Checkout {
  /** The hand-off's `actedAt` that this was taken for. */
  actedAt: number;
  /** The branch's commit at that action, or null if it had none. */
  head: string | null;
  /** The moment that the files are described at. */
  at: number;
  /** Only files that had not been touched since that moment when it was taken. */
  files: FileState[];
}

/** "touched" is newer than the session with nothing to compare its content to. */
export type FileStatus = "as-left" | "touched" | "changed" | "edit-gone";

const statOf = (root: string, path: string): Stats | undefined => ifExists(() => statSync(join(root, path)));
const stampOf = (stats: Stats | undefined): string => (stats ? `${stats.size}:${stats.mtimeMs}` : "missing");

function stateOf(root: string, { path, deleted, marks }: EditedFile, stats: Stats | undefined): FileState {
  const isReadable = stats?.isFile() && stats.size <= MAX_FILE_BYTES;
  const content = isReadable ? ifExists(() => readFileSync(join(root, path), "utf8")) : undefined;
  const hasMarks = content === undefined || marks.length === 0 || hasAnyMark(content, marks);
  const hasEdit = deleted ? !stats : Boolean(stats) && hasMarks;
  return { path, stamp: stampOf(stats), hash: content === undefined ? null : hashText(content), hasEdit };
}

export function takeCheckout(
  root: string,
  handoff: Handoff,
  moment: Pick<Checkout, "at" | "head">,
): Checkout {
  const files = projectFiles(handoff).flatMap((file) => {
    const stats = statOf(root, file.path);
    return stats && stats.mtimeMs > moment.at + 1 ? [] : [stateOf(root, file, stats)];
  });
  return { actedAt: handoff.actedAt, ...moment, files };
}

export function fileStatus(
  root: string,
  file: EditedFile,
  checkout: Pick<Checkout, "at" | "files">,
): FileStatus {
  const stats = statOf(root, file.path);
  const left = checkout.files.find(({ path }) => path === file.path);
  const now = left?.stamp === stampOf(stats) ? left : stateOf(root, file, stats);
  if (!now.hasEdit) return "edit-gone";
  if (!left) return stats && stats.mtimeMs > checkout.at + 1 ? "touched" : "as-left";
  return now === left || (now.hash !== null && now.hash === left.hash) ? "as-left" : "changed";
}
