export { type Cache, withCache } from "./cache.ts";
export {
  CLOCK_SLACK_MS,
  clockSchema,
  coreTimes,
  correctedTime,
  correctFutureTimes,
  saveCorrections,
} from "./clock/correct.ts";
export { earliestTrueTime, ZONE_ERROR_MS } from "./clock/plan.ts";
export { type DatedSchema, lastAdded, type StoredTimes } from "./clock/times.ts";
export {
  type Config,
  type ConfigFile,
  configFiles,
  DEFAULT_CONFIG,
  FORMATS,
  type Format,
  loadConfig,
  type Price,
} from "./config-files.ts";
export { connect, isReadOnly } from "./connection.ts";
export { digest } from "./digest.ts";
export { draftOf, removeDrafts } from "./draft.ts";
export {
  type ErrorCode,
  explain,
  explainAndTrace,
  ifExists,
  ifReachable,
  isForbidden,
  isLorepinError,
  LorepinError,
  refusal,
  toLorepinError,
} from "./errors.ts";
export { effectiveType } from "./event-types.ts";
export { EventLog, type EventQuery, type NewEvent, type ProjectEvent } from "./events.ts";
export { tracked } from "./exchange/changes.ts";
export { fitSections, type Line, line, type Section, type Wording } from "./fit.ts";
export { createGit, currentBranch, type Git, headCommit, workingBranch } from "./git.ts";
export { onlyMatch } from "./ids.ts";
export {
  AGENT_WORKTREE,
  agentBranch,
  isAgentBranch,
  isInitialized,
  type Location,
  listWorktrees,
  locate,
  mainCheckout,
} from "./locate.ts";
export { isLocked, lock, tryLock } from "./lock.ts";
export { appendLog } from "./log-file.ts";
export type { Corpus, Nearest } from "./meaning.ts";
export {
  type Context,
  defineOperation,
  type Host,
  type Operation,
  type Outcome,
  perform,
  type Result,
  runOperation,
  type Tool,
  usageError,
} from "./operation.ts";
export {
  covers,
  fileStamp,
  isTeamNote,
  isWithin,
  readWorktreeBytes,
  realPath,
  storeStamp,
  TEAM_FOLDER,
  worktreePath,
} from "./paths.ts";
export type { CodeReader, Place, PlaceFinder, Print } from "./places.ts";
export { killTree } from "./processes.ts";
export { openProject, type Project, type ProjectOptions, requireFolder, requireLocation } from "./project.ts";
export type { Prompt } from "./prompt.ts";
export { rateLimit } from "./rate.ts";
export { holdsCredential, redact } from "./redact.ts";
export { coreSchema } from "./schema.ts";
export { isSecretFile } from "./secret-files.ts";
export {
  archiveBranchTexts,
  type BranchText,
  branchesWithState,
  branchKey,
  followRename,
  readBranchTexts,
  releaseTodos,
  writeBranchText,
} from "./state/branch-texts.ts";
export {
  copyPauses,
  currentPause,
  describePause,
  endPause,
  isPausedAt,
  madeWhilePaused,
  type Pause,
  pausesOf,
  startPause,
} from "./state/pauses.ts";
export {
  type Profile,
  profileLines,
  profileTimes,
  readProfile,
  type Stack,
  updateProfile,
} from "./state/profile.ts";
export { type KnownProject, knownProjects, projectId, registerProject } from "./state/registry.ts";
export { PRIORITIES, type Priority, STATUSES, type Todo, type TodoStatus, todoMarks } from "./state/todo.ts";
export { type NewTodo, type TodoChange, TodoList, type TodoQuery } from "./state/todos.ts";
export { conditions, type Schema, type SqlValue, Store } from "./store.ts";
export {
  ago,
  clip,
  clipMiddle,
  DAY_MS,
  localTime,
  nameBranch,
  oneLine,
  plainLineEnds,
  plural,
  printable,
  shortSha,
  slug,
  stripEscapes,
  visible,
} from "./text.ts";
export { type Colour, plainStyle, type Style, type Ui, unattendedUi } from "./ui.ts";
export { type Env, homeFolder, userConfigFolder, userDataFolder } from "./user-folders.ts";
export { userStoreFile, withUserStore } from "./user-store.ts";
