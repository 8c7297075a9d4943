// Reads the team's files into the store.
import { statSync } from "node:fs";
import { join } from "node:path";
import { isLorepinError, LorepinError, type Project, redact, type Store } from "@lorepin/core-store";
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
import { type Note, textKey } from "../note.ts";
import type { Code } from "../state/code.ts";
import { NoteStore } from "../store.ts";
import { anchorsOf } from "./by-hand.ts";
import type { TeamFile } from "./folder.ts";
import { parseNoteFile } from "./format.ts";

const MAX_BYTES = 1024 * 1024;
const SKIPPED = { absent: "it is a link or a folder, or its name is not UTF-8", large: "it is over 1 MB" };

const notANote = (problem: string): LorepinError =>
  new LorepinError("BAD_FILE", problem, { hint: "Mend the file, or remove it." });

export function readNoteFile(root: string, file: string): string {
  const bytes = readWorktreeBytes(root, file, MAX_BYTES);
  if (typeof bytes === "string") throw notANote(SKIPPED[bytes]);
  return decodeDocument(bytes, "it");
}

interface Reading extends TeamFile {
  note?: Note;
  /** The file gives its id. Otherwise that comes from its name, which another note may have later. */
  hasId?: boolean;
  problem?: string;
}

const idFor = (file: string): string => digest(file).slice(0, 8);

async function readLeftOut(code: Code, path: string, object: string): Promise<string> {
  const [version] = await code.stored([{ path, object }]);
  if (version && version.bytes.length <= MAX_BYTES) return decodeDocument(version.bytes, "it");
  throw notANote(
    version ? SKIPPED.large : `this clone lacks it until you run \`git sparse-checkout add ${TEAM_FOLDER}\``,
  );
}

async function noteIn(code: Code, { file, object }: TeamFile): Promise<Pick<Reading, "note" | "hasId">> {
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

async function read(code: Code, found: TeamFile): Promise<Reading> {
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

/** A file that is only missing from this branch leaves the user's own copy standing; one that was deleted does not. */
async function wasDeleted(code: Code, file: string): Promise<boolean> {
  const log = [
    "--literal-pathspecs",
    "log",
    "--max-count=1",
    "--full-history",
    "--ignore-missing",
    "--format=%H",
  ];
  return (await code.git([...log, "HEAD", "--", file])) !== "";
}

/** The store's copy of one worktree's files. */
class Copies {
  readonly notes: NoteStore;
  readonly #store: Store;
  readonly #worktree: string;

  constructor({ store, location: { worktree } }: Project) {
    this.notes = new NoteStore(store, worktree);
    this.#store = store;
    this.#worktree = worktree;
  }

  idOf(file: string): string {
    const sql = "SELECT id FROM team_files WHERE worktree = ? AND file = ?";
    return this.#store.get<{ id: string | null }>(sql, this.#worktree, file)?.id ?? "";
  }

  remove(file: string): void {
    this.notes.removeTeam(this.idOf(file));
    this.#store.run("DELETE FROM team_files WHERE worktree = ? AND file = ?", this.#worktree, file);
  }

  /** Of one that was forgotten not even the name is kept, which holds its first words. */
  add({ file, stamp, note, hasId, problem }: Reading): void {
    // When it was forgotten, the rules may not have known a secret in it.
    const texts = note && !hasId ? [redact(note.text), note.text] : [];
    const keys = hasId ? [note?.id] : texts.map((text) => `${note?.id} ${textKey(text)}`);
    if (keys.some((key) => key && isForgotten(this.#store, "note", key))) return;
    // A file that began as a copy of another still has that one's id.
    const id = note && (this.notes.isTeams(note.id) ? idFor(file) : note.id);
    if (note && id) this.notes.saveTeam({ ...note, id });
    const sql = "INSERT INTO team_files VALUES (?, ?, ?, ?, ?)";
    this.#store.run(sql, this.#worktree, file, stamp, id ?? null, problem ?? null);
  }
}

/** If time runs out or git fails, what was read until then is kept. */
export async function takeInTeamFiles(
  project: Project,
  code: Code,
  { changed, removed }: { changed: TeamFile[]; removed: string[] },
): Promise<void> {
  const copies = new Copies(project);
  for (const file of removed) {
    const own = copies.notes.own(copies.idOf(file));
    if (own?.isMirror && (await wasDeleted(code, file))) copies.notes.setRetired(own.id, true);
    project.store.transaction(() => copies.remove(file));
  }
  const readings: Reading[] = [];
  try {
    for (const file of changed) readings.push(await read(code, file));
  } finally {
    project.store.transaction(() => {
      for (const { file } of readings) copies.remove(file);
      for (const reading of readings) copies.add(reading);
    });
  }
}
