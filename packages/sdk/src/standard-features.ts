import { automations } from "@lorepin/automations";
import { claudeMd } from "@lorepin/claude-md";
import { dispatchQueue } from "@lorepin/dispatch-engine";
import { gitTracker } from "@lorepin/git-tracker";
import { importExport } from "@lorepin/import-export";
import { notes } from "@lorepin/notes";
import { projectState } from "@lorepin/project-state";
import { recall } from "@lorepin/recall";
import { semanticIndex } from "@lorepin/semantic-index";
import { sessionMemory } from "@lorepin/session-memory";
import { summarizer } from "@lorepin/summarizer";
import { telemetry } from "@lorepin/telemetry";
import { wholeProject } from "./feature.ts";

/** Any one of the standard features. */
export type StandardFeature =
  | typeof projectState
  | typeof gitTracker
  | typeof claudeMd
  | typeof summarizer
  | typeof semanticIndex
  | typeof sessionMemory
  | typeof notes
  | typeof recall
  | typeof telemetry
  | typeof dispatchQueue
  | typeof automations
  | typeof importExport
  | typeof wholeProject;

/** Every feature except those that call a model or run an agent. They know all that a store can hold. */
export const STANDARD_FEATURES: readonly StandardFeature[] = [
  projectState,
  gitTracker,
  claudeMd,
  summarizer,
  semanticIndex,
  sessionMemory,
  notes,
  recall,
  telemetry,
  dispatchQueue,
  automations,
  importExport,
  wholeProject,
];
