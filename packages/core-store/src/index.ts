export { type Config, configFiles, DEFAULT_CONFIG, loadConfig } from "./config-files.ts";
export { type ErrorCode, explain, ifExists, isLorepinError, LorepinError, toLorepinError } from "./errors.ts";
export { EventLog, type EventQuery, type NewEvent, type ProjectEvent } from "./events.ts";
export { fitSections, type Line, line, type Section, type Wording } from "./fit.ts";
export { createGit, currentBranch, type Git } from "./git.ts";
export { isInitialized, type Location, listWorktrees, locate } from "./locate.ts";
export {
  type Context,
  defineOperation,
  type Host,
  type Operation,
  type Outcome,
  runOperation,
  type Ui,
  unattendedUi,
} from "./operation.ts";
export { openProject, type Project, type ProjectOptions, requireFolder, requireLocation } from "./project.ts";
export { redact } from "./redact.ts";
export { conditions, type Schema, Store } from "./store.ts";
export { ago, clip, clipMiddle, localTime, oneLine, plural, stripEscapes } from "./text.ts";
export { type Env, homeFolder, userDataFolder } from "./user-folders.ts";
