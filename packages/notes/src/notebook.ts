import type { Context, Project } from "@lorepin/core-store";
import { explain } from "@lorepin/core-store";
import { GuardedNoteStore, withholdIfExcluded } from "./excluded.ts";
import { type CheckedNote, NoteChecker, type NoteCheckerOptions } from "./state/checker.ts";
import type { WorktreeCode } from "./state/code.ts";
import type { NoteStore, StoredNote } from "./store.ts";
import { syncTeamNotes } from "./team/folder.ts";

/** A project's notes, and the means to check them against the code in one worktree. */
export interface Notebook {
  project: Project;
  notes: NoteStore;
  code: WorktreeCode;
  /**
   * Works out whether each note is current. Every note that is shown passes through here, so it also applies
   * exclusions.
   */
  check(notes: StoredNote[]): Promise<CheckedNote[]>;
}

/** Options for `openNotebook`. */
export type NotebookOptions = NoteCheckerOptions;

/** Imports changed team files, and returns the notebook. It caches the code that it reads, so open one for each task. */
export async function openNotebook(project: Project, options: NotebookOptions = {}): Promise<Notebook> {
  const notes = new GuardedNoteStore(project);
  const checker = new NoteChecker(project, options);
  // Files that a hook has no time for are imported the next time.
  await checker.attempt(() => syncTeamNotes(project, checker.code));
  const check: Notebook["check"] = async (all) =>
    (await checker.check(all)).map((note) => withholdIfExcluded(note, project.exclusions));
  return { project, notes, code: checker.code, check };
}

/** Opens the notebook for an operation, which warns if git could not tell what became of the code. */
export function notebookOf({ warn, project }: Context): Promise<Notebook> {
  let hasWarned = false;
  const onError = (error: unknown): void => {
    if (!hasWarned) warn(`Not all changes could be traced: ${explain(error)}`);
    hasWarned = true;
  };
  return openNotebook(project(), { onError });
}
