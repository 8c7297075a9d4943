import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isLorepinError, LorepinError, type Project, refusal } from "@lorepin/core-store";
import { oneLine, realPath, slug, TEAM_FOLDER } from "@lorepin/core-store/internal";
import { writeFileSync } from "atomically";
import type { Note } from "../note.ts";
import { formatNoteFile, parseNoteFile } from "./format.ts";
import { readNoteFile } from "./import.ts";
import { withUnredactedTexts } from "./redaction.ts";

/** With the id in it, no two people choose the same name, so their notes never conflict. */
export const fileFor = ({ id, text }: Note): string =>
  `${TEAM_FOLDER}/${[slug(text).toLowerCase(), id].filter(Boolean).join("-")}.md`;

/** Returns the absolute path. It refuses symbolic links, since a cloned repository could point them anywhere. */
function safePath(root: string, file: string): string {
  const path = join(root, file);
  if (realPath(path).normalize() === path.normalize()) return path;
  throw refusal(`${oneLine(file)} is, or lies behind, a link.`, `Make ${TEAM_FOLDER} a plain folder.`);
}

/** Refuses to change a file that a sparse checkout leaves out. The stamp of such a file is its blob's id. */
export function requireCheckedOut({ store, location }: Project, { file }: Note): void {
  const sql = "SELECT stamp FROM team_files WHERE worktree = ? AND file = ?";
  const row = file && store.get<{ stamp: string }>(sql, location.worktree, file);
  if (row && /^[0-9a-f]{40,}$/.test(row.stamp))
    throw refusal(
      `This sparse checkout leaves out ${oneLine(file)}.`,
      `Run \`git sparse-checkout add ${TEAM_FOLDER}\` first.`,
    );
}

/** `stored` is the store's copy from before the change. */
export function writeNoteFile(root: string, file: string, note: Note, stored?: Note): void {
  const path = safePath(root, file);
  try {
    const existing = existsSync(path) ? readNoteFile(root, file) : undefined;
    const whole = existing && stored ? withUnredactedTexts(note, stored, parseNoteFile(existing)) : note;
    const text = formatNoteFile(whole, existing);
    if (text !== existing) writeFileSync(path, text);
  } catch (error) {
    if (!isLorepinError(error, "BAD_FILE")) throw error;
    const message = `${oneLine(file)} was left as it is: ${error.message.replace(/\.$/, "")}.`;
    throw new LorepinError("BAD_FILE", message, { hint: error.hint });
  }
}

export const removeNoteFile = (root: string, file: string): void =>
  rmSync(safePath(root, file), { force: true });
