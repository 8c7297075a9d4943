// Reading notes, with their state as it is at this moment. Hooks use this too.

import type { Context, Exclusions, Project } from "@lorepin/core-store";
import { explain } from "@lorepin/core-store";
import { GuardedNoteStore, withholdIfExcluded } from "./excluded.ts";
import type { Code } from "./state/code.ts";
import { type CheckedNote, Inspector, type InspectorOptions } from "./state/inspector.ts";
import type { NoteStore, StoredNote } from "./store.ts";
import { syncTeamNotes } from "./team/folder.ts";

export interface Notebook {
  project: Project;
  notes: NoteStore;
  code: Code;
  /** Every note passes through here before it is shown, so this also withholds those on excluded files. */
  check(notes: StoredNote[]): Promise<CheckedNote[]>;
}

export interface NotebookOptions extends InspectorOptions {
  /** In place of the project's exclusions, for a hook that mostly has no note to check and so need not load them. */
  loadExclusions?(): Promise<Exclusions>;
}

/** Takes in what the team's files say now. It sees the code as of one moment, so open it anew for each task. */
export async function openNotebook(project: Project, options: NotebookOptions = {}): Promise<Notebook> {
  const notes = new GuardedNoteStore(project);
  const inspector = new Inspector(project, options);
  // What is left of them is taken in the next time.
  await inspector.attempt(() => syncTeamNotes(project, inspector.code));
  const check: Notebook["check"] = async (all) => {
    const exclusions = project.exclusions ?? (all.length > 0 ? await options.loadExclusions?.() : undefined);
    return (await inspector.check(all)).map((note) => withholdIfExcluded(note, exclusions));
  };
  return { project, notes, code: inspector.code, check };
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
