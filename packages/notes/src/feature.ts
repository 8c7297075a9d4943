import { defineFeature, lazy } from "@lorepin/core-store";
import { sessionMemory } from "@lorepin/session-memory";
import { fileAnnotators, summarizer } from "@lorepin/summarizer";
import { notesSchema, vaultSchema } from "./schema.ts";
import { cuesSettings, obsidianSettings } from "./settings.ts";

const reading = lazy(() => import("./operations/notes.ts"));
const writing = lazy(() => import("./operations/remember.ts"));

/** Notes that are pinned to code, the team's note files, cues, and the copy for Obsidian. */
export const notes = defineFeature({
  name: "notes",
  needs: [summarizer, sessionMemory],
  schemas: [notesSchema, vaultSchema],
  settings: [cuesSettings, obsidianSettings],
  operations: {
    remember: writing("remember"),
    "notes list": reading("listNotes"),
    "notes show": reading("showNote"),
    "notes edit": writing("editNote"),
    "notes confirm": writing("confirmNote"),
    "notes answer": writing("answerNote"),
    "notes supersede": writing("supersedeNote"),
    "notes pin": writing("pinNote"),
    "notes unpin": writing("unpinNote"),
    "notes share": writing("shareNote"),
    "notes unshare": writing("unshareNote"),
    cues: lazy(() => import("./operations/cues.ts"))("cues"),
  },
  groups: { notes: "List, edit, confirm and share the notes that `remember` adds and `forget` removes" },
  tools: { default: [lazy(() => import("./operations/tools.ts"))("rememberTool")] },
  brief: lazy(() => import("./brief.ts"))("briefSections"),
  tables: lazy(() => import("./tables.ts"))("tables"),
  erase: lazy(() => import("./erase.ts"))("eraser"),
  forget: lazy(() => import("./operations/forget.ts"))("forgetter"),
  extensions: [fileAnnotators.add(lazy(() => import("./operations/file-notes.ts"))("notesOnFile"))],
});
