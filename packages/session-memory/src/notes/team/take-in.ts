// Reads the team's files into the store.
import { statSync } from "node:fs";
import { join } from "node:path";
import {
  clip,
  digest,
  isLorepinError,
  LorepinError,
  oneLine,
  type Project,
  redact,
} from "@lorepin/core-store";
import { readWorktreeFile } from "@lorepin/core-store/files";
import { isForgotten } from "../../forget/tombstones.ts";
import { type Anchor, isFolder, type Note, type Place, placeName, textKey } from "../note.ts";
import { type Code, textOf, type Version } from "../state/code.ts";
import { NoteStore } from "../store.ts";
import type { TeamFile } from "./folder.ts";
import { parseNoteFile, type WrittenAnchor, type WrittenNote } from "./format.ts";

const MAX_BYTES = 1024 * 1024;
const SKIPPED = { absent: "it is a link or a folder", binary: "it is not text", large: "it is over 1 MB" };

export function readNoteFile(root: string, file: string): string {
  const read = readWorktreeFile(root, file, MAX_BYTES);
  if ("text" in read) return read.text;
  throw new LorepinError("BAD_FILE", SKIPPED[read.skipped], { hint: "Mend the file, or remove it." });
}

/** The newest commit here that added, changed or removed the file. */
async function lastCommitOf(code: Code, file: string): Promise<string | undefined> {
  if ((await code.head()) === null) return undefined;
  const log = ["--literal-pathspecs", "log", "--max-count=1", "--full-history", "--no-merges", "--format=%H"];
  return (await code.git([...log, "--", file])).trim() || undefined;
}

/** The commit that gave the file the text it has, unless that is yet to come. */
async function writtenIn(code: Code, file: string, text: string): Promise<string | undefined> {
  const commit = await lastCommitOf(code, file);
  const [stored] = commit ? await code.stored([{ path: file, object: `${commit}:${file}` }]) : [];
  return stored && (await textOf(stored)).replaceAll("\r", "") === text.replaceAll("\r", "")
    ? commit
    : undefined;
}

async function anchorIn(
  code: Code,
  version: Version | undefined,
  place: Place,
): Promise<Omit<Anchor, "base"> | undefined> {
  if (!version) return undefined;
  const [symbol] = place.symbol
    ? await code.reader.namesLike(version.path, await textOf(version), place.symbol)
    : [null];
  const print = symbol === undefined ? undefined : await code.printIn(version, symbol);
  return print && { path: place.path, symbol: symbol ?? null, ...print };
}

/** A place that a person named is pinned to the code as it was when they committed the note. */
async function pinByHand(code: Code, place: Place, commit: string | undefined): Promise<Anchor> {
  const [base, { path }] = [commit ?? (await code.head()), place];
  if (isFolder(place) || code.hasFolder(path))
    return { path: path.replace(/\/?$/, "/"), symbol: null, print: "folder", clue: "", base };
  const [then] = commit ? await code.stored([{ path, object: `${commit}:${path}` }]) : [];
  const found = (await anchorIn(code, then, place)) ?? (await anchorIn(code, code.file(path), place));
  return { ...(found ?? { ...place, print: "never seen", clue: "" }), base };
}

/** Without a map of the code, only a whole path is a plain mention. */
function pathsIn(text: string): Place[] {
  const named = text
    .slice(0, 4000)
    .matchAll(/(?<![\w./:-])((?:\.?\w[\w.@+-]*\/)*\w[\w.@+-]*\.[A-Za-z]\w*)(?:#([\w$.]*\w))?/g);
  return Array.from(named, ([, path = "", symbol]) => ({ path, symbol: symbol ?? null })).slice(0, 8);
}

async function anchorsOf(
  code: Code,
  written: WrittenNote,
  commit: () => Promise<string | undefined>,
): Promise<Anchor[]> {
  const anchors = new Map<string, Anchor>();
  const places: WrittenAnchor[] = written.anchors ?? pathsIn(written.text);
  for (const place of places) {
    const anchor = place.print ? (place as Anchor) : await pinByHand(code, place, await commit());
    if (written.anchors) anchors.set(placeName(anchor), anchor);
    else if (anchor.print !== "never seen") anchors.set(placeName(anchor), { ...anchor, isDetected: true });
  }
  return [...anchors.values()];
}

async function noteIn(code: Code, file: string): Promise<Note> {
  const saved = readNoteFile(code.root, file);
  const written = parseNoteFile(saved);
  const { id = digest(file).slice(0, 8), author, date, ...rest } = written;
  const updatedAt = statSync(join(code.root, file)).mtime.toISOString();
  let commit: Promise<string | undefined> | undefined;
  const anchors = await anchorsOf(code, written, () => (commit ??= writtenIn(code, file, saved)));
  const origin = { by: "team", author: author && redact(author) } as const;
  return { ...rest, id, anchors, origin, createdAt: date ?? updatedAt, updatedAt, file };
}

async function read(
  code: Code,
  { file, stamp }: TeamFile,
): Promise<TeamFile & { note?: Note; problem?: string }> {
  try {
    return { file, stamp, note: await noteIn(code, file) };
  } catch (error) {
    const isUnreadable = (error as NodeJS.ErrnoException).code === "EACCES";
    if (!isLorepinError(error, "BAD_FILE") && !isUnreadable) throw error;
    const reason = isUnreadable ? "you may not read it" : clip(redact((error as Error).message), 200);
    return { file, stamp, problem: `${oneLine(file)} is not a note: ${reason}.` };
  }
}

/** A file that is only missing from this branch leaves the user's own copy standing; one that was deleted does not. */
async function wasDeleted(code: Code, file: string): Promise<boolean> {
  return (await lastCommitOf(code, file)) !== undefined;
}

export async function takeInTeamFiles(
  { store, location: { worktree } }: Project,
  code: Code,
  { changed, removed }: { changed: TeamFile[]; removed: string[] },
): Promise<void> {
  const notes = new NoteStore(store, worktree);
  const idOf = (file: string): string =>
    store.get<{ id: string }>("SELECT id FROM team_files WHERE worktree = ? AND file = ?", worktree, file)
      ?.id ?? "";
  const retired: string[] = [];
  for (const file of removed) {
    const own = notes.own(idOf(file));
    if (own && !own.isKept && (await wasDeleted(code, file))) retired.push(own.id);
  }
  const readings: Awaited<ReturnType<typeof read>>[] = [];
  for (const file of changed) readings.push(await read(code, file));

  store.transaction(() => {
    for (const id of retired) notes.setRetired(id, true);
    for (const file of [...removed, ...changed.map((it) => it.file)]) {
      notes.removeTeam(idOf(file));
      store.run("DELETE FROM team_files WHERE worktree = ? AND file = ?", worktree, file);
    }
    for (const { file, stamp, note, problem = null } of readings) {
      // A file that began as a copy of another still has that one's id.
      const id = note && (notes.isTeams(note.id) ? digest(file).slice(0, 8) : note.id);
      // Not even its name is kept, which holds its first words.
      if (note && isForgotten(store, "note", `${id} ${textKey(redact(note.text))}`)) continue;
      if (note && id) notes.saveTeam({ ...note, id });
      store.run("INSERT INTO team_files VALUES (?, ?, ?, ?, ?)", worktree, file, stamp, id ?? null, problem);
    }
  });
}
