// What Lorepin's other packages use. None of it is public, and any release may change it.
export { BRIEF_TAG, briefBranchName, escapeForBrief, growingLine, quote, quoteCode } from "./brief/quote.ts";
export { type Cache, withCache } from "./cache.ts";
export {
  CLOCK_SLACK_MS,
  clockSchema,
  correctedTime,
  correctFutureTimes,
  saveCorrections,
} from "./clock/correct.ts";
export { earliestTrueTime, ZONE_ERROR_MS } from "./clock/plan.ts";
export { lastAdded } from "./clock/times.ts";
export type { Declaration } from "./config/declarations.ts";
export { editConfigAt } from "./config/edit.ts";
export { configFiles } from "./config/files.ts";
export { readConfig } from "./config/read.ts";
export { settingsOf } from "./config/settings.ts";
export { connectSqlite, isReadOnly } from "./connection.ts";
export type { StateChange, TimeLimit } from "./contracts.ts";
export { decodeDocument, decodeText, MAX_DOCUMENT_BYTES, readDocument } from "./decode.ts";
export { digest } from "./digest.ts";
export { appendLog, errorLogFile, errorsSince, ignoreFileErrors, recordError } from "./error-log.ts";
export { explainAndTrace, ifExists, ifReachable, isForbidden, toLorepinError } from "./errors.ts";
export { effectiveType } from "./event-types.ts";
export type { Conflict } from "./exchange/conflicts.ts";
export { readExport, writeExport } from "./exchange/file.ts";
export { type MergeCounts, mergeStores } from "./exchange/merge.ts";
export { insertRow, type TableRow, withLaterUpdate } from "./exchange/table.ts";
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
export { type RelatedFolder, relatedFolders, withSnapshot } from "./forget/clones.ts";
export { loadErase, passOnForgetting, removeCaches } from "./forget/erase.ts";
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
export { createGit, currentBranch, headCommit, workingBranch } from "./git.ts";
export { onlyMatch } from "./ids.ts";
export { startInBackground, startLorepin } from "./installation.ts";
export { lineAt, parseJsonc, parseJsoncValue } from "./jsonc.ts";
export { fitWidth, Layout, padded, widthOf } from "./layout.ts";
export {
  AGENT_WORKTREE,
  agentBranch,
  isAgentBranch,
  isInitialized,
  listWorktrees,
  mainCheckout,
} from "./locate.ts";
export { isLocked, lock, tryLock } from "./lock.ts";
export { ProxyError } from "./network/proxy-error.ts";
export { isLoopback, proxyFor } from "./network/proxy-settings.ts";
export { proxyAgentFor } from "./network/request.ts";
export { runInContext } from "./operation.ts";
export { setUserSetting } from "./operations/config.ts";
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
  coversPath,
  fileStamp,
  isTeamNote,
  isWithin,
  readWorktreeBytes,
  realPath,
  storeStamp,
  TEAM_FOLDER,
  worktreePath,
} from "./paths.ts";
export {
  currentPause,
  describePause,
  endPause,
  isPausedAt,
  madeWhilePaused,
  type Pause,
  pausesOf,
  startPause,
} from "./pauses.ts";
export { killTree } from "./processes.ts";
export { contextIn, requireFolder } from "./project.ts";
export { rateLimit } from "./rate.ts";
export { holdsCredential } from "./redact.ts";
export { hashText, positionsOf } from "./rolling-hash.ts";
export { coreSchema, projectId } from "./schema.ts";
export { isSecretFile } from "./secret-files.ts";
export { moveSnapshots, type Snapshot, snapshotsIn } from "./snapshots/files.ts";
export { hasLiveStore, ownFolder, snapshotFolders, writeFolder } from "./snapshots/folder.ts";
export {
  describeClone,
  folderCreatedAt,
  marksDiffer,
  type RepositoryMarks,
  relationOf,
} from "./snapshots/repository.ts";
export { conditions } from "./store.ts";
export { removeTempFiles, tempFileFor } from "./temp-file.ts";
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
export {
  declarationKey,
  grantTrust,
  readDeclarations,
  revokeTrust,
  type Trust,
  trustError,
  trustOf,
  trustStamp,
} from "./trust.ts";
export { trustNotice } from "./trust-notice.ts";
export type { Colour } from "./ui.ts";
export { homeFolder, userConfigFolder, userDataFolder } from "./user-folders.ts";
export { userStoreFile, withUserStore } from "./user-store.ts";
export { isOlderVersion } from "./versions.ts";
export { watchWorktree } from "./watch.ts";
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
} from "./words.ts";
export { announceWorkload } from "./workload.ts";
export { isIgnored, listFiles, readWorktreeFile } from "./worktree-files.ts";
