import { claudeMd } from "@lorepin/claude-md";
import { defineFeature, lazy } from "@lorepin/core-store";
import { importExport } from "@lorepin/import-export";
import { recall } from "@lorepin/recall";

const install = lazy(() => import("./setup/install.ts"));
const sync = lazy(() => import("./operations/sync.ts"))("sync");

/** The operations that span all features: setting up, the status, `doctor` and `forget`. */
export const wholeProject = defineFeature({
  name: "sdk",
  needs: [claudeMd, recall, importExport],
  operations: {
    init: lazy(() => import("./setup/init-and-connect.ts"))("initAndConnect"),
    status: lazy(() => import("./status/operation.ts"))("status"),
    forget: lazy(() => import("./operations/forget.ts"))("forget"),
    sync,
    install: install("install"),
    uninstall: install("uninstall"),
    doctor: lazy(() => import("./setup/doctor.ts"))("doctor"),
    statusline: lazy(() => import("./status/statusline.ts"))("statusline"),
  },
  tools: {
    default: [lazy(() => import("./operations/context-tool.ts"))("contextTool")],
    admin: [lazy(() => import("./setup/init.ts"))("init"), sync],
  },
});
