import { defineFeature, lazy } from "@lorepin/core-store";
import { dispatchQueue } from "@lorepin/dispatch-engine";
import { notes } from "@lorepin/notes";
import { automationsSchema } from "./schema.ts";

const automation = lazy(() => import("./operations/automations.ts"));
const tools = lazy(() => import("./operations/tools.ts"));

/** The feature's record: actions triggered by events, schedules and changed files, and probes of services. */
export const automations = defineFeature({
  name: "automations",
  needs: [notes, dispatchQueue],
  schemas: [automationsSchema],
  operations: {
    "automation list": automation("list"),
    "automation run": automation("run"),
    "automation runs": automation("runs"),
    "automation resume": automation("resume"),
    "automation services": automation("services"),
    "automation fire": automation("fire"),
    trust: lazy(() => import("./operations/trust.ts"))("trust"),
  },
  groups: { automation: "List and run automations, and see how they went" },
  tools: { automations: [tools("automationTool"), tools("automationsTool")] },
  brief: lazy(() => import("./brief.ts"))("briefSections"),
  tables: lazy(() => import("./tables.ts"))("tables"),
  erase: lazy(() => import("./erase.ts"))("eraser"),
  checks: { automations: lazy(() => import("./notices.ts"))("checkAutomations") },
});
