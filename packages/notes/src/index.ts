export { notes } from "./feature.ts";
export type { Note } from "./note.ts";
export { type Notebook, openNotebook } from "./notebook.ts";
export type { CheckedNote } from "./state/inspector.ts";
