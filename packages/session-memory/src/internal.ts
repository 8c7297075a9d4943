// What Lorepin's other packages use. None of it is public, and any release may change it.
export {
  type BriefOptions,
  type BriefReason,
  briefOfOtherBranch,
  buildBrief,
  FULL_BUDGET,
  prepareBrief,
} from "./brief/brief.ts";
export { renderChosenHandoff } from "./brief/chosen.ts";
export { withStandingFailures } from "./brief/failing.ts";
export { currentGoodbyes } from "./brief/goodbyes.ts";
export type { OpenParts } from "./brief/open-parts.ts";
export { describeOpenParts } from "./brief/open-section.ts";
export { listOpenWork, noteUncommitted, type OpenWork, openPartsOf } from "./brief/open-work.ts";
export { buildParentBrief } from "./brief/parent-folder.ts";
export { takesUpWork } from "./brief/same-work.ts";
export { whoAndWhen } from "./brief/sections.ts";
export { describeAuthor } from "./brief/shared-sections.ts";
export { branchThread } from "./brief/thread.ts";
export { readNewWork } from "./capture/catch-up.ts";
export { discoverSession } from "./capture/discover.ts";
export { findRecentTranscripts, findTranscripts } from "./capture/find-transcripts.ts";
export { formerCheckouts } from "./capture/former-repositories.ts";
export { type DayOfWork, daysOfWork } from "./conversations/days.ts";
export {
  commitTargets,
  conversationsByCommit,
  conversationTargets,
  describeId,
  handoffId,
} from "./conversations/ids.ts";
export { type ConversationPart, readConversationPart } from "./conversations/parts.ts";
export { listConversations } from "./conversations/summaries.ts";
export { type TypedMessage, userMessagesOf } from "./conversations/user-messages.ts";
export type { Cue, CueRecipient, FileUse, ShellUse } from "./cues/cue.ts";
export { workKeys } from "./cues/cue.ts";
export { editsByOthers, recordEdit } from "./cues/edits.ts";
export { type Injection, InjectionLog } from "./cues/injections.ts";
export type { CueSource, Moment, PlannedUse } from "./cues/moments.ts";
export { beforeToolCues, promptCues, subagentCues } from "./cues/moments.ts";
export { describeActivity } from "./goodbye/render.ts";
export { goalAndReport, isPlan } from "./handoff/condense.ts";
export { type CheckRun, lastWorkTime, mainReport, projectFiles } from "./handoff/handoff.ts";
export { goalOf, isCorrection, isFiller, isQuestion, sizeOf } from "./handoff/requests.ts";
export { quoteRequest } from "./handoff/sections.ts";
export { factList, handoffFacts, todoFact } from "./narrate/facts.ts";
export { narrateOnce, withModelSummary } from "./narrate/narrated.ts";
export { narrationRows } from "./narrate/rows.ts";
export { conversationIdField } from "./operations/fields.ts";
export { messageTarget, sessionTarget } from "./operations/forget.ts";
export { callingSession, isSessionOpen, openSessions, ownSession } from "./sessions/activity.ts";
export { fileStatus } from "./sessions/checkout-state.ts";
export {
  editHistoryOf,
  type RecordedAction,
  type RequestBehind,
  requestsBehind,
} from "./sessions/edit-history.ts";
export { eachEntryWhere } from "./sessions/entries.ts";
export type { ErrorFix } from "./sessions/fixes.ts";
export { claimHookEvent, claimPrompt, releasePrompt } from "./sessions/hook-claims.ts";
export { type Narration, NO_NARRATION } from "./sessions/narratives.ts";
export type { GoodbyeMessage } from "./sessions/records.ts";
export { eachTokenUse } from "./sessions/token-uses.ts";
export { briefSettings } from "./settings.ts";
export { findShared } from "./shared/find.ts";
export { type FinishedHandoff, finishedHandoffs } from "./shared/folder.ts";
