export { NoteEditor } from "./editor.ts";
export type { Anchor, Note, State } from "./note.ts";
export { KINDS, placeName, textKey } from "./note.ts";
export { type Notebook, openNotebook } from "./notebook.ts";
export type { Hurry } from "./state/code.ts";
export type { CheckedNote } from "./state/inspector.ts";
export { Sightings } from "./state/sightings.ts";
export { knownNoteIds, NoteStore, stands } from "./store.ts";
export { describeAnchor, kindOf, sayNote } from "./wording.ts";
