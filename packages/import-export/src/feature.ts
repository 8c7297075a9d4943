import { automations } from "@lorepin/automations";
import { defineFeature, lazy } from "@lorepin/core-store";
import { importSchema } from "./schema.ts";

const transfer = lazy(() => import("./operations/import-export.ts"));
const snapshot = lazy(() => import("./operations/snapshots.ts"));

/** Exports, snapshots, and imports of those and of other tools' data. */
export const importExport = defineFeature({
  name: "import-export",
  needs: [automations],
  schemas: [importSchema],
  operations: {
    import: transfer("importData"),
    export: transfer("exportStore"),
    "snapshot save": snapshot("save"),
    "snapshot list": snapshot("list"),
    "snapshot erase": snapshot("erase"),
  },
  groups: { snapshot: "Copy the store into your data folder now, or list and erase such copies" },
  tables: lazy(() => import("./tables.ts"))("tables"),
});
