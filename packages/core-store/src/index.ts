export { fitSections, type Line, line, type Section } from "./brief/fit.ts";
export { PRIORITY } from "./brief/priorities.ts";
export { call, composeTool, type ToolCall } from "./compose-tool.ts";
export { loadSettings } from "./config/load.ts";
export { defineSettings, type Setting, type SettingsGroup, setting } from "./config/settings.ts";
export type {
  BriefScope,
  Context,
  DoctorCheck,
  DoctorFinding,
  Eraser,
  Erasure,
  Feature,
  ForgetTarget,
  Forgetter,
  Host,
  Load,
  Operation,
  Operations,
  Project,
  Tool,
} from "./contracts.ts";
export { type ErrorCode, explain, isLorepinError, LorepinError, refusal } from "./errors.ts";
export type { EventSource } from "./events/event-types.ts";
export { EventLog, type EventQuery, type NewEvent, type ProjectEvent } from "./events/events.ts";
export type { ExchangeTable, TableRow } from "./exchange/table.ts";
export type { Exclusions } from "./exclusions.ts";
export { core } from "./feature.ts";
export { defineFeature, type ExtensionPoint, extensionPoint, lazy } from "./features.ts";
export type { Env } from "./files/user-folders.ts";
export { rowTarget } from "./forget/targets.ts";
export type { Git } from "./git/git.ts";
export { type Location, locate } from "./git/locate.ts";
export type { Installation } from "./installation.ts";
export { fetchWith } from "./network/fetch.ts";
export { sendRequest } from "./network/request.ts";
export { defineOperation, type Outcome, runOperation, usageError } from "./operation.ts";
export { toolField } from "./operations/fields.ts";
export { openProject, type ProjectOptions, requireLocation } from "./project.ts";
export { redact } from "./secrets/redact.ts";
export type { Schema } from "./store/schema-types.ts";
export type { SqlValue } from "./store/statement.ts";
export { Store } from "./store/store.ts";
export { tracked } from "./tracking/changes.ts";
export { type Colour, plainStyle, type Style, type Ui, unattendedUi } from "./ui/ui.ts";
export { onWorkload } from "./util/workload.ts";
