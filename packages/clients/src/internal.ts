// What Lorepin's other packages use. None of it is public, and any release may change it.
export { formerClaudeRoot } from "./claude-code/folders.ts";
export { CLAUDE_CODE } from "./claude-code/hooks.ts";
export { isScriptedRun } from "./claude-code/scripted-run.ts";
export { inputOfServedHook } from "./claude-code/served-hooks.ts";
export { claudeHooks, PLUGIN_SERVER } from "./claude-code/settings.ts";
export { type CheckCommand, checkOf } from "./commands/checks.ts";
export { checkCovers, overlaps } from "./commands/covers.ts";
export { errorSignature } from "./commands/error-signature.ts";
export { isErrorOutcome, outcomeOf, storedOutcomes } from "./commands/outcome.ts";
export {
  gitWords,
  isAbsoluteShellPath,
  isHarmless,
  parseShellSteps,
  resolveShellPath,
  type ShellStep,
  shellPathWithin,
  stepFolder,
  withoutHeredocs,
} from "./commands/shell.ts";
export {
  agentKey,
  type CueEvent,
  type FileEvent,
  HOOK_TOOL,
  PROBE_SESSION,
  type PromptEvent,
  type ToolEvent,
} from "./hooks/event.ts";
export { declineOutput } from "./hooks/standard.ts";
export {
  callerOf,
  callersFolder,
  clientOfMcpName,
  clientPid,
  clientsInEnv,
  withCallerOf,
  withoutCaller,
} from "./registry/caller.ts";
export { clientName, clientOf, isOnPath } from "./registry/clients.ts";
export { allClientsExclusions, exclusionsFor, hookExclusions } from "./registry/exclusions.ts";
export { hookProjectFolder, showsWarnings, typedPrompt } from "./registry/hooks.ts";
export { DEFAULT_HOOK_CLIENT, INSTRUCTION_FILES } from "./registry/list.ts";
export {
  statTranscript,
  transcriptName,
  transcriptRank,
  transcriptRoundingMs,
  transcriptsBeside,
} from "./registry/transcript-files.ts";
export { isCompactionStream, subagentTranscripts } from "./registry/transcripts.ts";
export { posixHookLine } from "./settings/hook-and-server.ts";
export {
  applySettings,
  type InstallDirection,
  planSettings,
  readSettingsStatus,
  type SettingsStatus,
  withServedHooks,
} from "./settings/install.ts";
export type { FilePlan, SettingChange } from "./settings/plan.ts";
export { SEE_CLAUDE_MD } from "./settings/plugin-file.ts";
export { probeHook, probeServedHook, probeServer } from "./settings/probe.ts";
export type { Extras, InstallTarget, LaunchPaths } from "./settings/setting.ts";
export { shortSessionId } from "./short-id.ts";
export type { EntryOf, EntryPosition, PromptSource, TranscriptTask } from "./transcripts/entry.ts";
export { isAction } from "./transcripts/entry.ts";
export type { TranscriptStats } from "./transcripts/format.ts";
export { hasAnyMark, MAX_MARKED_LENGTH, MIN_MARKED_LENGTH, stripFormatting } from "./transcripts/marks.ts";
export type { OpenCall } from "./transcripts/reader.ts";
export { headAndTail } from "./transcripts/redact.ts";
export { filesChangedBy } from "./transcripts/shell-edits.ts";
export type { TokenUse } from "./transcripts/token-use.ts";
export { READER_VERSION } from "./transcripts/version.ts";
export { watching } from "./transcripts/watched.ts";
