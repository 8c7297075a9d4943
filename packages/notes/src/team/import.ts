// Reads the team's files into the store.
import { statSync } from "node:fs";
import { join } from "node:path";
import { isLorepinError, type Project, redact } from "@lorepin/core-store";
import {
  clip,
  decodeDocument,
  digest,
  isForbidden,
  isForgotten,
  oneLine,
  readWorktreeBytes,
  TEAM_FOLDER,
} from "@lorepin/core-store/internal";
import { type Note, noteTextKey } from "../note.ts";
import type { WorktreeCode } from "../state/code.ts";
import { gitLog } from "../state/history.ts";
import { NoteStore } from "../store.ts";
import { badNoteFile, parseNoteFile } from "./format.ts";
import { anchorsOf } from "./missing-anchors.ts";

const MAX_BYTES = 1024 * 1024;
const SKIPPED = { absent: "it is a link or a folder, or its name is not UTF-8", large: "it is over 1 MB" };

export interface TeamFile {
  /** Relative to the root. */
  file: string;
  stamp: string;
  /** Its blob, if a sparse checkout leaves it out. */
  object?: string;
}

export function readNoteFile(root: string, file: string): string {
  const bytes = readWorktreeBytes(root, file, MAX_BYTES);
  if (typeof bytes === "string") throw badNoteFile(SKIPPED[bytes]);
  return decodeDocument(bytes, "it");
}

interface ParsedTeamFile extends TeamFile {
  note?: Note;
  /** Whether the file states an id. If not, the id comes from the file's name, which another note may have later. */
  hasId?: boolean;
  problem?: string;
}

const idFor = (file: string): string => digest(file).slice(0, 8);

async function readLeftOut(code: WorktreeCode, path: string, object: string): Promise<string> {
  const [version] = await code.stored([{ path, object }]);
  if (version && version.bytes.length <= MAX_BYTES) return decodeDocument(version.bytes, "it");
  throw badNoteFile(
    version ? SKIPPED.large : `this clone lacks it until you run \`git sparse-checkout add ${TEAM_FOLDER}\``,
  );
}

async function noteIn(
  code: WorktreeCode,
  { file, object }: TeamFile,
): Promise<Pick<ParsedTeamFile, "note" | "hasId">> {
  const written = parseNoteFile(
    object ? await readLeftOut(code, file, object) : readNoteFile(code.root, file),
  );
  const { id, author, date, isReworded: _, ...rest } = written;
  const updatedAt = (object ? new Date() : statSync(join(code.root, file)).mtime).toISOString();
  const origin = { by: "team", author: author && redact(author) } as const;
  const anchors = await anchorsOf(code, written);
  const note = {
    ...rest,
    id: id ?? idFor(file),
    anchors,
    origin,
    createdAt: date ?? updatedAt,
    updatedAt,
    file,
  };
  return { note, hasId: id !== undefined };
}

async function read(code: WorktreeCode, found: TeamFile): Promise<ParsedTeamFile> {
  const { file, stamp } = found;
  code.requireTime();
  try {
    return { file, stamp, ...(await noteIn(code, found)) };
  } catch (error) {
    const isUnreadable = isForbidden(error);
    if (!isLorepinError(error, "BAD_FILE") && !isUnreadable) throw error;
    const reason = isUnreadable
      ? "you may not read it"
      : clip(redact((error as Error).message), 200).replace(/\.$/, "");
    return { file, stamp, problem: `${oneLine(file)} is not a note: ${reason}.` };
  }
}

/** A file that was deleted retires the user's own copy. A file that this branch never had does not. */
async function wasDeleted(code: WorktreeCode, file: string): Promise<boolean> {
  return (await gitLog(code, ["--full-history", "--format=%H", "HEAD"], [file], 1)) !== "";
}

/** Saves nothing of a forgotten note, not even its file's name, which holds its first words. */
function saveTeamFile({ store, location }: Project, notes: NoteStore, parsed: ParsedTeamFile): void {
  const { file, stamp, note, hasId, problem } = parsed;
  // Try the text unredacted too: when it was forgotten, the rules may not have known a secret in it.
  const texts = note && !hasId ? [redact(note.text), note.text] : [];
  const keys = hasId ? [note?.id] : texts.map((text) => `${note?.id} ${noteTextKey(text)}`);
  if (keys.some((key) => key && isForgotten(store, "note", key))) return;
  // A file that began as a copy of another still has that one's id.
  const id = note && (notes.hasTeamNote(note.id) ? idFor(file) : note.id);
  if (note && id) notes.saveTeam({ ...note, id });
  const sql = "INSERT INTO team_files VALUES (?, ?, ?, ?, ?)";
  store.run(sql, location.worktree, file, stamp, id ?? null, problem ?? null);
}

/** If time runs out or git fails, what was read until then is kept. */
export async function importTeamFiles(
  project: Project,
  code: WorktreeCode,
  { changed, removed }: { changed: TeamFile[]; removed: string[] },
): Promise<void> {
  const { store, location } = project;
  const notes = new NoteStore(store, location.worktree);
  const from = "FROM team_files WHERE worktree = ? AND file = ?";
  const idOf = (file: string): string =>
    store.get<{ id: string | null }>(`SELECT id ${from}`, location.worktree, file)?.id ?? "";
  const remove = (file: string): void => {
    notes.removeTeam(idOf(file));
    store.run(`DELETE ${from}`, location.worktree, file);
  };
  for (const file of removed) {
    const own = notes.own(idOf(file));
    if (own?.isMirror && (await wasDeleted(code, file))) notes.setRetired(own.id, true);
    store.transaction(() => remove(file));
  }
  const parsed: ParsedTeamFile[] = [];
  try {
    for (const batch of code.batchesOf(changed))
      parsed.push(...(await Promise.all(batch.map((file) => read(code, file)))));
  } finally {
    store.transaction(() => {
      for (const { file } of parsed) remove(file);
      for (const file of parsed) saveTeamFile(project, notes, file);
    });
  }
}
