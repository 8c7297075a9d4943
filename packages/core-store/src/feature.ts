import type { Feature } from "./contracts.ts";
import { defineFeature, lazy } from "./features.ts";

const events = lazy(() => import("./operations/events.ts"));
const config =
  <Name extends "configGet" | "configSet" | "configUnset">(name: Name) =>
  async (features: readonly Feature[]) =>
    (await import("./operations/config.ts")).configOperations(features)[name];

/** What every project has: the activity log, and the config files. */
export const core = defineFeature({
  name: "core-store",
  operations: {
    activity: events("activity"),
    log: events("log"),
    "config get": config("configGet"),
    "config set": config("configSet"),
    "config unset": config("configUnset"),
  },
  groups: { config: "Read and change settings" },
  tools: { default: [events("historyTool"), events("logTool")] },
  tables: lazy(() => import("./tables.ts"))("tables"),
  forget: events("forgetter"),
});
