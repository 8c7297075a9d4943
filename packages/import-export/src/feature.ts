import { automations } from "@lorepin/automations";
import { defineFeature, lazy } from "@lorepin/core-store";
import { promptCues } from "@lorepin/session-memory/internal";
import { importSchema, remoteSchema } from "./schema.ts";
import { remoteSettings } from "./settings.ts";

const transfer = lazy(() => import("./operations/import-export.ts"));
const snapshot = lazy(() => import("./operations/snapshots.ts"));
const remote = lazy(() => import("./operations/remote.ts"));

/** Exports, snapshots, imports of those and of other tools' data, and the remote that a user's machines share. */
export const importExport = defineFeature({
  name: "import-export",
  needs: [automations],
  schemas: [importSchema, remoteSchema],
  settings: [remoteSettings],
  operations: {
    import: transfer("importData"),
    export: transfer("exportStore"),
    "snapshot save": snapshot("save"),
    "snapshot list": snapshot("list"),
    "snapshot erase": snapshot("erase"),
    "remote show": remote("show"),
    "remote add": remote("add"),
    "remote sync": lazy(() => import("./operations/remote-sync.ts"))("sync"),
    "remote key": remote("key"),
    "remote remove": remote("remove"),
  },
  groups: {
    snapshot: "Back up the project's memory, or list and erase backups",
    remote: "Sync the memory between your machines, encrypted, through a git remote",
  },
  tables: lazy(() => import("./tables.ts"))("tables"),
  forget: lazy(() => import("./remote/forget.ts"))("forgetter"),
  checks: { remote: lazy(() => import("./remote/status.ts"))("checkRemote") },
  extensions: [promptCues.add(lazy(() => import("./remote/prompt-cues.ts"))("arrivalCues"))],
});
