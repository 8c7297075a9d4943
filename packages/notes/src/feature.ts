import { claudeMd } from "@lorepin/claude-md";
import { defineFeature, lazy } from "@lorepin/core-store";
import { sessionMemory } from "@lorepin/session-memory";
import { beforeToolCues, promptCues, subagentCues } from "@lorepin/session-memory/internal";
import { fileAnnotators, summarizer } from "@lorepin/summarizer";
import { rulesSchema } from "./rules/schema.ts";
import { notesSchema, vaultSchema } from "./schema.ts";
import { cuesSettings, obsidianSettings } from "./settings.ts";

const reading = lazy(() => import("./operations/notes.ts"));
const writing = lazy(() => import("./operations/remember.ts"));
const rules = lazy(() => import("./rules/operations.ts"));

/** Notes that are anchored to code, rules, the team's note files, cues, and the copy for Obsidian. */
export const notes = defineFeature({
  name: "notes",
  needs: [claudeMd, summarizer, sessionMemory],
  schemas: [notesSchema, vaultSchema, rulesSchema],
  settings: [cuesSettings, obsidianSettings],
  operations: {
    remember: writing("remember"),
    "notes list": reading("listNotes"),
    "notes show": reading("showNote"),
    "notes diff": lazy(() => import("./operations/changes.ts"))("noteChanges"),
    "notes edit": writing("editNote"),
    "notes confirm": writing("confirmNote"),
    "notes move": writing("moveNote"),
    "notes remove": writing("removeNote"),
    "notes restore": writing("restoreNote"),
    "notes answer": writing("answerNote"),
    "notes supersede": writing("supersedeNote"),
    "notes pin": writing("pinNote"),
    "notes unpin": writing("unpinNote"),
    "notes share": writing("shareNote"),
    "notes unshare": writing("unshareNote"),
    "rules list": rules("listRules"),
    "rules add": rules("addRule"),
    "rules drop": rules("dropRule"),
    "rules promote": rules("promoteRule"),
    cues: lazy(() => import("./operations/cues.ts"))("cues"),
  },
  groups: {
    notes: "List and change your notes, and see which are out of date",
    rules: "List, add and drop the instructions that every agent is told",
  },
  catchUp: { conversations: lazy(() => import("./rules/catch-up.ts"))("catchUpWithRules") },
  tools: { default: [lazy(() => import("./operations/tools.ts"))("rememberTool")] },
  brief: lazy(() => import("./brief.ts"))("briefSections"),
  tables: lazy(() => import("./tables.ts"))("tables"),
  erase: lazy(() => import("./erase.ts"))("eraser"),
  forget: lazy(() => import("./operations/forget.ts"))("forgetter"),
  extensions: [
    fileAnnotators.add(lazy(() => import("./operations/file-notes.ts"))("notesOnFile")),
    promptCues.add(lazy(() => import("./rules/prompt-cues.ts"))("ruleCuesAtPrompt")),
    subagentCues.add(lazy(() => import("./rules/subagent-cues.ts"))("ruleCuesForSubagent")),
    beforeToolCues.add(lazy(() => import("./rules/before-tool-cues.ts"))("ruleCuesBeforeTool")),
  ],
});
