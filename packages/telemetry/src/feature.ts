import { defineFeature, lazy } from "@lorepin/core-store";
import { sessionMemory } from "@lorepin/session-memory";
import { summarizer } from "@lorepin/summarizer";
import { sharingSettings, usageSettings } from "./settings.ts";

const usage = lazy(() => import("./usage/operations.ts"));
const sharing = lazy(() => import("./sharing/operations.ts"));

/** The usage report, and the opt-in sharing of counters. */
export const telemetry = defineFeature({
  name: "telemetry",
  needs: [summarizer, sessionMemory],
  settings: [sharingSettings, usageSettings],
  operations: {
    "usage show": usage("show"),
    "usage prices": usage("prices"),
    "usage otel": usage("otel"),
    "telemetry status": sharing("status"),
    "telemetry enable": sharing("enable"),
    "telemetry disable": sharing("disable"),
    "telemetry sync": sharing("sync"),
  },
  groups: {
    usage: "Show tokens and costs, of your coding agents and of Lorepin",
    telemetry: "Share statistics of dispatched tasks with a server that you choose; off by default",
  },
});
