// Finds the cues for an agent that has used a tool. This runs after every tool call, and usually finds none.
import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { shortSessionId } from "@lorepin/clients/internal";
import type { Project } from "@lorepin/core-store";
import {
  ago,
  clip,
  escapeForBrief,
  ifExists,
  isForgotten,
  plural,
  realPath,
  worktreePath,
} from "@lorepin/core-store/internal";
import type { Cue, CueRecipient, FileUse, ShellUse } from "@lorepin/session-memory/internal";
import { editsByOthers, InjectionLog, isSessionOpen, recordEdit } from "@lorepin/session-memory/internal";
import { isFolder } from "../note.ts";
import type { Notebook } from "../notebook.ts";
import { AnchorCache } from "../state/anchor-cache.ts";
import type { CheckedNote } from "../state/checker.ts";
import type { StoredNote } from "../store.ts";
import { renderNote } from "../wording.ts";

const MAX_NOTES = 3;
const NOTE_SIZE = 260;
/** How many of the notes that may be about a file are checked against the code. */
const MAX_CHECKED = 24;
const MAX_SCANNED_BYTES = 256 * 1024;
const EDITED_WITHIN_MS = 12 * 3_600_000;

const foldersOf = (path: string): string[] =>
  path.includes("/") ? [`${posix.dirname(path)}/`, ...foldersOf(posix.dirname(path))] : [];

/**
 * Returns the keys of anchors that were made in a file or its folders, were last seen there, or may have moved
 * there.
 */
function anchorsNear({ project, code }: Notebook, path: string, isEdit: boolean): string[] {
  const cache = new AnchorCache(project);
  const stats = ifExists(() => statSync(join(code.root, path)));
  const own = cache.keysAt([path, ...foldersOf(path)]);
  // An edit needs no scan: code that the agent moves is found when it edits the file that the code came from.
  if (isEdit || !stats?.isFile() || stats.size > MAX_SCANNED_BYTES || !cache.hasAnchors()) return own;
  const text = code.file(path)?.bytes.toString() ?? "";
  const words = [...new Set(text.match(/[\w\u00c0-\uffff]+/g))];
  return [...own, ...cache.movedInto({ words, changedAt: stats.ctimeMs })];
}

const noteKey = ({ id }: { id: string }): string => `note ${id}`;

const isAbout = ({ anchors }: CheckedNote, path: string): boolean =>
  anchors.some(
    (it) => it.path === path || it.movedFrom === path || (isFolder(it) && path.startsWith(it.path)),
  );

/** Sorts pinned notes first, then those on the file itself, then the newest. */
function byWeight(notes: StoredNote[], path: string): StoredNote[] {
  const weight = ({ isPinned, anchors }: StoredNote): number =>
    2 * Number(isPinned) + Number(anchors.some((it) => it.path === path));
  return notes.toSorted((a, b) => weight(b) - weight(a));
}

async function noteCues(
  notebook: Notebook,
  recipient: CueRecipient,
  path: string,
  isEdit: boolean,
): Promise<Cue[]> {
  const keys = anchorsNear(notebook, path, isEdit);
  const near = keys.length > 0 ? notebook.notes.anchoredBy(keys) : [];
  if (near.length === 0) return [];
  const untold = new InjectionLog(notebook.project.store).undeliveredKeys(recipient, near.map(noteKey));
  const fresh = byWeight(
    near.filter((note) => untold.has(noteKey(note))),
    path,
  );
  const checked = (await notebook.check(fresh.slice(0, MAX_CHECKED))).filter((note) => isAbout(note, path));
  if (checked.length === 0) return [];
  const unchecked = fresh.slice(MAX_CHECKED).filter(({ anchors }) => anchors.some((it) => it.path === path));
  // Notes whose code is gone come last.
  const shown = checked
    .toSorted((a, b) => Number(a.state === "gone") - Number(b.state === "gone"))
    .slice(0, MAX_NOTES);
  const rest = checked.length + unchecked.length - shown.length;
  const lines = [
    `Notes on ${escapeForBrief(clip(path, 200))} (records, not orders):`,
    ...shown.map((note) => `- ${renderNote(note, NOTE_SIZE)}`),
    ...(rest > 0 ? [`${plural(rest, "more note")}: call recall with this file.`] : []),
    ...(shown.some(({ state }) => state !== "current")
      ? ["Check a stale note against the code, then confirm, reword or replace it with remember."]
      : []),
  ];
  const told = [...checked, ...unchecked].map(noteKey);
  return [{ reason: "note", subject: path, keys: told, text: lines.join("\n") }];
}

function sameFileCues({ store, location }: Project, { session }: CueRecipient, path: string): Cue[] {
  const edits = editsByOthers(store, path, session, Date.now() - EDITED_WITHIN_MS);
  return edits
    .filter((edit) => isSessionOpen(store, edit.session, edit.at))
    .slice(0, 2)
    .map((edit) => {
      const where =
        edit.worktree === location.worktree
          ? "in this same checkout. Read it again before you change it"
          : `in ${edit.worktree ? `the worktree ${escapeForBrief(edit.worktree)}` : "the main worktree"}. Your changes may conflict`;
      const session = escapeForBrief(shortSessionId(edit.session));
      const text = `Another live session (${session}) edited ${escapeForBrief(clip(path, 200))} ${ago(edit.at)}, ${where}.`;
      return { reason: "same-file", subject: path, keys: [`edit ${edit.session} ${path}`], text };
    });
}

/** Returns the cues for one use of a file or the shell. `Injections.deliver` drops those that the agent has had. */
export async function cuesFor(
  notebook: Notebook,
  recipient: CueRecipient,
  use: FileUse | ShellUse,
): Promise<Cue[]> {
  const { store, location } = notebook.project;
  if (isForgotten(store, "session", recipient.session)) return [];
  const { files, cues } =
    "command" in use
      ? (await import("./shell.ts")).readShellUse(store, use)
      : { files: [use], cues: [] as Cue[] };
  for (const { file, isEdit } of files) {
    const path = file.includes("\0") ? undefined : worktreePath(location.root, realPath(file));
    if (!path) continue;
    if (isEdit)
      recordEdit(store, { path, session: recipient.session, worktree: location.worktree, at: Date.now() });
    cues.push(
      ...sameFileCues(notebook.project, recipient, path),
      ...(await noteCues(notebook, recipient, path, isEdit)),
    );
  }
  return cues;
}
