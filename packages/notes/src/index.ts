export { notes } from "./feature.ts";
export type { Note } from "./note.ts";
export { type Notebook, type NotebookOptions, openNotebook } from "./notebook.ts";
export type { CheckedNote } from "./state/checker.ts";
export type { StoredNote } from "./store.ts";
