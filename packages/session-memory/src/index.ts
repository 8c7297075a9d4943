export { Injections } from "./cues/injections.ts";
export type { BranchHistory } from "./handoff/by-branch.ts";
export { condenseReport } from "./handoff/condense.ts";
export { gistOf } from "./handoff/gist.ts";
export {
  type CheckRun,
  type EditedFile,
  type Failure,
  type Handoff,
  isWork,
  momentOf,
  projectFiles,
  type Report,
  type Request,
} from "./handoff/handoff.ts";
export { continueHandoff, standingFailures } from "./handoff/merge.ts";
export { code, growing, inert, quote } from "./handoff/quote.ts";
export { goalOf, isCorrection, isSubstantial, picksUp } from "./handoff/requests.ts";
export { handoffSections, type Remarks, sayRequest, taskSection } from "./handoff/sections.ts";
export { type Caller, type OpenSession, openSessions, ownSession } from "./sessions/activity.ts";
export { type Checkout, type FileStatus, fileStatus, hasEdits, takeCheckout } from "./sessions/checkout.ts";
export { claimEvent } from "./sessions/claims.ts";
export { handoffFromTranscript } from "./sessions/from-transcript.ts";
export { type HandoffQuery, HandoffStore, type StoredHandoff } from "./sessions/handoffs.ts";
export {
  handoffSubject,
  keepNarration,
  keptNarration,
  type Narration,
  type Narrative,
  type Subject,
  UNNARRATED,
} from "./sessions/narratives.ts";
export { type Farewell, RecordStore, type SessionRecord } from "./sessions/records.ts";
export { type Session, SessionRegistry, type SessionRow } from "./sessions/registry.ts";
export { sessionsSchema } from "./sessions/schema.ts";
export { shortSessionId } from "./sessions/short-id.ts";
export { takeIn, type Unread, unreadFiles, unreadTimes } from "./sessions/take-in.ts";
export { eachUse } from "./sessions/token-uses.ts";
export type { Entry, Fact, Task } from "./transcripts/entry.ts";
export { BRIEF_TAG } from "./transcripts/keep.ts";
export { type Batch, type Cursor, identifyTranscript, readTranscript } from "./transcripts/read.ts";
