// Reading notes, with their state as it is at this moment. Hooks use this too.
import type { Project } from "@lorepin/core-store";
import type { Code } from "./state/code.ts";
import { type CheckedNote, Inspector, type InspectorOptions } from "./state/inspector.ts";
import { NoteStore, type StoredNote } from "./store.ts";
import { syncTeamNotes } from "./team/folder.ts";

export interface Notebook {
  project: Project;
  notes: NoteStore;
  code: Code;
  check(notes: StoredNote[]): Promise<CheckedNote[]>;
}

/** Takes in what the team's files say now. It sees the code as of one moment, so open it anew for each task. */
export async function openNotebook(project: Project, options: InspectorOptions): Promise<Notebook> {
  const notes = new NoteStore(project.store, project.location.worktree);
  const inspector = new Inspector(project, options);
  // What is left of them is taken in the next time.
  await inspector.attempt(() => syncTeamNotes(project, inspector.code));
  return { project, notes, code: inspector.code, check: (all) => inspector.check(all) };
}
