// Finds the edits that a checkout has and HEAD lacks.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "@lorepin/core-store";
import { ifExists } from "@lorepin/core-store/internal";
import { type FileChange, workingState } from "@lorepin/git-tracker";
import { type ChangedLines, pathsChangedSince, uncommittedLines } from "@lorepin/git-tracker/internal";
import { addsEdit, addsMarks, type Edit, editStatus, lengthOf, pathspecOf } from "./edits.ts";

/** Less marked text than this may be in another file by chance. */
const MIN_MOVED_CHARACTERS = 20;
const MAX_UNTRACKED_FILES = 200;
const MAX_UNTRACKED_BYTES = 512 * 1024;

const isAfterOwnCommits = ({ stored, file }: Edit): boolean => file.at > (stored.handoff.committedAt ?? 0);

const mayBeRenamed = (root: string, edit: Edit): boolean =>
  isAfterOwnCommits(edit) &&
  lengthOf(edit.file.marks) >= MIN_MOVED_CHARACTERS &&
  !existsSync(join(root, edit.file.path));

function untrackedText(root: string, changes: FileChange[]): Pick<ChangedLines, "path" | "added">[] {
  const untracked = changes.filter(({ kind }) => kind === "untracked").slice(0, MAX_UNTRACKED_FILES);
  return untracked.flatMap(({ path }) => {
    const stats = ifExists(() => statSync(join(root, path)));
    if (!stats?.isFile() || stats.size > MAX_UNTRACKED_BYTES) return [];
    return { path, added: ifExists(() => readFileSync(join(root, path), "utf8")) ?? "" };
  });
}

/** Returns the edits under the names of the files that have their lines now. Lines of a deleted file were committed. */
function renamedEdits(root: string, missing: Edit[], changes: FileChange[], lines: ChangedLines[]): Edit[] {
  if (missing.length === 0) return [];
  const removed = lines.map((it) => it.removed).join("\n");
  const files = [...lines, ...untrackedText(root, changes)];
  return missing.flatMap(({ stored, file }) => {
    const now = files.find(({ added }) => addsMarks({ added, removed }, file.marks));
    return now ? { stored, file: { ...file, path: now.path }, formerPath: file.path } : [];
  });
}

/**
 * An edit that only removed lines has no marks, or has those of an earlier edit that was committed. It is uncommitted
 * if the file is shorter somewhere than in HEAD, and no commit has changed the file since.
 */
async function isUncommittedRemoval(git: Git, lines: ChangedLines[], edit: Edit): Promise<boolean> {
  const { file, stored } = edit;
  const mayBeRemoval = file.marks.length === 0 || stored.handoff.committedAt !== undefined;
  const isShorter = lines.some(({ path, shortens }) => path === file.path && shortens);
  const base = stored.checkout?.head;
  if (!mayBeRemoval || !isShorter || !base || file.isReverted || !isAfterOwnCommits(edit)) return false;
  return (await pathsChangedSince(git, base))?.includes(file.path) === false;
}

/**
 * A file that differs from HEAD counts if it is as the conversation left it, or if the difference has its edit. `dirty`
 * are all the edited files that differ.
 */
export async function uncommittedEdits(
  git: Git,
  root: string,
  edits: Edit[],
): Promise<{ own: Edit[]; dirty: Edit[] }> {
  const missing = edits.filter((it) => mayBeRenamed(root, it));
  const { changes, head } = await workingState(git, missing.length > 0 ? ["."] : pathspecOf(edits));
  const kinds = new Map(changes.map(({ path, kind }) => [path, kind]));
  const dirty = edits.filter(({ file }) => kinds.has(file.path));
  const { own = [], unsure = [] } = Object.groupBy(dirty, (edit) => {
    const status = editStatus(root, edit);
    if (status === "edit-gone" || status === "undone") return "gone";
    const isNew = ["untracked", "added"].includes(kinds.get(edit.file.path) ?? "");
    return isNew || (status === "as-left" && !edit.file.isReverted) ? "own" : "unsure";
  });
  const mayBeInTracked = missing.length > 0 && changes.some(({ kind }) => kind !== "untracked");
  const paths = mayBeInTracked ? ["."] : pathspecOf(unsure);
  const lines = paths.length > 0 && head !== null ? await uncommittedLines(git, paths) : [];
  for (const edit of unsure)
    if (addsEdit(lines, edit.file) || (await isUncommittedRemoval(git, lines, edit))) own.push(edit);
  const renamed = renamedEdits(root, missing, changes, lines);
  return { dirty: [...dirty, ...renamed], own: [...own, ...renamed] };
}
