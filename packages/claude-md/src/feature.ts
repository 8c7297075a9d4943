import { defineFeature, lazy } from "@lorepin/core-store";
import { projectState } from "@lorepin/project-state";
import { instructionsSettings } from "./settings.ts";

/** Keeps Lorepin's block in CLAUDE.md or AGENTS.md up to date. */
export const claudeMd = defineFeature({
  name: "claude-md",
  needs: [projectState],
  settings: [instructionsSettings],
  operations: {},
  afterChange: lazy(() => import("./sync.ts"))("refreshBlocks"),
  checks: { instructions: lazy(() => import("./doctor.ts"))("checkInstructions") },
});
