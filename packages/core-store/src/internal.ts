// What Lorepin's other packages use. None of it is public, and any release may change it.
export { DETAIL } from "./brief/priorities.ts";
export { BRIEF_TAG, briefBranchName, escapeForBrief, growingLine, quote, quoteCode } from "./brief/quote.ts";
export {
  CLOCK_SLACK_MS,
  clockSchema,
  correctedTime,
  correctFutureTimes,
  saveCorrections,
} from "./clock/correct.ts";
export { earliestTrueTime, ZONE_ERROR_MS } from "./clock/plan.ts";
export { lastAdded } from "./clock/times.ts";
export type { ConfigDeclaration } from "./config/declarations.ts";
export { editConfig, editConfigAt } from "./config/edit.ts";
export { configFiles, userConfigFile } from "./config/files.ts";
export { readConfig } from "./config/read.ts";
export { settingsOf } from "./config/settings.ts";
export {
  declarationKey,
  grantTrust,
  readDeclarations,
  revokeTrust,
  type Trust,
  trustError,
  trustOf,
  trustStamp,
} from "./config/trust.ts";
export { trustNotice } from "./config/trust-notice.ts";
export type { StateChange, TimeLimit } from "./contracts.ts";
export { decodeDocument, decodeText, MAX_DOCUMENT_BYTES, readDocument } from "./decode.ts";
export { ERROR_CODES } from "./error-codes.ts";
export { appendLog, errorLogFile, errorsSince, ignoreFileErrors, recordError } from "./error-log.ts";
export { badFile, explainAndTrace, ifExists, ifReachable, isForbidden, toLorepinError } from "./errors.ts";
export { effectiveType, OWN_EVENT_TYPES } from "./events/event-types.ts";
export type { MergeConflict } from "./exchange/conflicts.ts";
export { readExport, useWritersSchemas, writeExport, writtenByNewer } from "./exchange/file.ts";
export { type MergeCounts, mergeStores } from "./exchange/merge.ts";
export { StoreTable } from "./exchange/store-table.ts";
export { columnsOf, insertRow, VERSIONS, withLaterUpdate } from "./exchange/table.ts";
export {
  type Exclusion,
  exclusionError,
  exclusionOfFile,
  refuseIfExcluded,
  withoutExcludedComments,
} from "./exclusions.ts";
export { correctStoreTimes, requireAllFeatures, schemasOf } from "./feature-schemas.ts";
export { catchUp, loadParts, withNeeds } from "./features.ts";
export { dollars, formatCount, formatDuration, formatRoughly, formatTable, percent } from "./figures.ts";
export {
  existingPath,
  fileStamp,
  findPath,
  HANDOFF_FOLDER,
  ignoresCase,
  inDiskCase,
  isTeamFile,
  readWorktreeBytes,
  realPath,
  storeStamp,
  TEAM_FOLDER,
  worktreePath,
} from "./files/paths.ts";
export { removeTempFiles, tempFileFor } from "./files/temp-file.ts";
export { homeFolder, userConfigFolder, userDataFolder } from "./files/user-folders.ts";
export { type RelatedFolder, relatedFolders, withSnapshot } from "./forget/clones.ts";
export { applyTombstones, loadErase, removeCaches } from "./forget/erase.ts";
export { purge, purgeLeftovers } from "./forget/purge.ts";
export { rowsStartingWith } from "./forget/targets.ts";
export {
  addWithheld,
  loadWithheld,
  saveWithheld,
  shareResume,
  takeSnapshot,
  withheldFile,
} from "./forget/withheld.ts";
export { rewriteColumn } from "./forget/words.ts";
export { createGit, currentBranch, headCommit, workingBranch } from "./git/git.ts";
export {
  AGENT_WORKTREE,
  agentBranch,
  bareCloneFolder,
  checkoutAt,
  isAgentBranch,
  isInitialized,
  listWorktrees,
  mainCheckout,
} from "./git/locate.ts";
export { checkoutsIn, holdsHome, isPlainFolder, SKIPPED_FOLDERS } from "./git/parent-folder.ts";
export { parentFolderError } from "./git/parent-folder-error.ts";
export {
  isIgnored,
  listFiles,
  readWorktreeFile,
} from "./git/worktree-files.ts";
export { startInBackground, startLorepin } from "./installation.ts";
export { lineAt, parseJsonc, parseJsoncValue } from "./jsonc.ts";
export { ProxyError } from "./network/proxy-error.ts";
export { isLoopback, proxyFor } from "./network/proxy-settings.ts";
export { proxyAgentFor } from "./network/request.ts";
export { runInContext } from "./operation.ts";
export { setUserSetting } from "./operations/config.ts";
export { changedFields, refuseIfChanged, wasField } from "./operations/edits.ts";
export {
  branchField,
  emptyListText,
  namedBranch,
  pageFooter,
  paging,
  tagField,
  tagsField,
  withoutEmpty,
} from "./operations/fields.ts";
export {
  addPausedTimes,
  currentPause,
  describePause,
  endPause,
  isPausedAt,
  madeWhilePaused,
  type Pause,
  pausesOf,
  startPause,
} from "./pauses.ts";
export { contextIn, requireFolder } from "./project.ts";
export { coreSchema, projectId } from "./schema.ts";
export { isSecretFile } from "./secret-files.ts";
export { holdsCredential } from "./secrets/redact.ts";
export { moveSnapshots, type Snapshot, snapshotsIn } from "./snapshots/files.ts";
export { hasLiveStore, snapshotFolderOf, snapshotFolders, writeSnapshotFolder } from "./snapshots/folder.ts";
export {
  areDifferentRepositories,
  describeClone,
  folderCreatedAt,
  type RepositoryIdentity,
  relationOf,
  repositoryName,
} from "./snapshots/repository.ts";
export { type CacheDefinition, cacheFile, withCache } from "./store/cache.ts";
export { connectSqlite, isReadOnly } from "./store/connection.ts";
export { isLocked, lock, tryLock } from "./store/lock.ts";
export { keepConnectionsOpen, servesManyTasks } from "./store/pool.ts";
export { conditions } from "./store/statement.ts";
export { userStoreFile, withUserStore } from "./store/user-store.ts";
export {
  coversPath,
  isSamePath,
  isWithin,
  nativePath,
  pathRules,
  pathWithin,
  type System,
  slashedPath,
  systemOfPath,
} from "./system/paths.ts";
export { posixLine, posixWords, withoutHereStrings } from "./system/powershell.ts";
export {
  findProgram,
  lineCall,
  programCall,
  programName,
  searchPath,
} from "./system/programs.ts";
export { quotedWords, quoteWord, unquoteWord } from "./system/quoting.ts";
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
  showInvisible,
  slug,
  stripEscapes,
} from "./text.ts";
export {
  addTombstone,
  countTombstones,
  dropForgottenRows,
  FORGOTTEN_MARK,
  forgetWords,
  isForgotten,
  isSentence,
  type Scrub,
  scrubbedJson,
  scrubber,
  tombstoneKeys,
  tombstoneSchema,
} from "./tombstones.ts";
export { type VersionedField, type VersionedTable, versioned } from "./tracking/versions.ts";
export { fitWidth, Layout, padToWidth, widthOf } from "./ui/layout.ts";
export { digest } from "./util/digest.ts";
export { onlyMatch } from "./util/ids.ts";
export { anyPattern, oneWordOf } from "./util/patterns.ts";
export { killTree, NEEDS_OWN_GROUP } from "./util/processes.ts";
export { rateLimit } from "./util/rate.ts";
export { hashText, positionsOf } from "./util/rolling-hash.ts";
export { isOlderVersion } from "./util/versions.ts";
export {
  isStopWord,
  isWordLetter,
  partTerms,
  rarity,
  searchWords,
  splitWord,
  tally,
  termKey,
  termsOf,
  termsOfWord,
} from "./util/words.ts";
export { announceWorkload } from "./util/workload.ts";
export { isIgnoredIn } from "./watch/tracked-files.ts";
export { type WatchedWorktree, WorktreeWatcher, watchWorktree } from "./watch/watch.ts";
