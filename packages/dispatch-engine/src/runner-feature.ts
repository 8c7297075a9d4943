import { defineFeature, lazy } from "@lorepin/core-store";
import { models } from "@lorepin/llm";
import { recall } from "@lorepin/recall";
import { telemetry } from "@lorepin/telemetry";
import { dispatchQueue } from "./feature.ts";

/** Runs queued tasks: the agent loop and its sandbox. It spends money, so an app that only shows the queue leaves it out. */
export const dispatchRunner = defineFeature({
  name: "dispatch-runner",
  needs: [models, recall, telemetry, dispatchQueue],
  operations: {
    "dispatch run": lazy(() => import("./operations/run.ts"))("run"),
    ablate: lazy(() => import("./operations/ablate.ts"))("ablate"),
    "telemetry preview": lazy(() => import("./operations/sharing.ts"))("preview"),
  },
  checks: { agents: lazy(() => import("./operations/doctor.ts"))("checkAgents") },
});
