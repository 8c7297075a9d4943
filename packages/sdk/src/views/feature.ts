import { defineFeature, lazy } from "@lorepin/core-store";
import { dispatchQueue } from "@lorepin/dispatch-engine";
import { importExport } from "@lorepin/import-export";
import { notes } from "@lorepin/notes";

const editor = lazy(() => import("./overview.ts"));

/** The operations behind the dashboard and the editor. They are not offered as commands. */
export const views = defineFeature({
  name: "views",
  needs: [notes, dispatchQueue, importExport],
  operations: {
    "project cards": lazy(() => import("./project-cards.ts"))("projectCards"),
    pulse: lazy(() => import("./pulse.ts"))("pulse"),
    timeline: lazy(() => import("./timeline.ts"))("timeline"),
    overview: editor("overview"),
    symbols: editor("symbols"),
    "todo undo": lazy(() => import("@lorepin/project-state/internal"))("todoUndo"),
    "notes undo": lazy(() => import("@lorepin/notes/internal"))("undoNoteChange"),
    // The plain `init` connects no client. An extension cannot, since its own folder changes with each update.
    "set up": lazy(() => import("../setup/init.ts"))("init"),
  },
});
