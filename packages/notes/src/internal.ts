// What Lorepin's other packages use. None of it is public, and any release may change it.
export { cuesFor } from "./cues/cues.ts";
export { NoteEditor } from "./editor.ts";
export { NOTE_KINDS, noteTextKey, noteWordsOf, placeName } from "./note.ts";
export { notebookOf } from "./notebook.ts";
export { syncVault, type VaultSync } from "./obsidian/sync.ts";
export { resolveFilterPath } from "./operations/filter-path.ts";
export { indented, renderWholeNote } from "./operations/render.ts";
export { undoNoteChange } from "./operations/undo.ts";
export { ruleOrigin } from "./rules/wording.ts";
export { cuesSettings, obsidianSettings } from "./settings.ts";
export { AnchorCache } from "./state/anchor-cache.ts";
export { isPartialClone } from "./state/code.ts";
export { isInEffect, NoteStore } from "./store.ts";
export { describeAnchor, noteKindLabel, renderNote, renderNoteWords, staleAnchors } from "./wording.ts";
