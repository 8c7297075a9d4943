// What Lorepin's other packages use. None of it is public, and any release may change it.
export {
  type BriefReason,
  briefOfOtherBranch,
  buildBrief,
  FULL_BUDGET,
  prepareBrief,
} from "./brief/brief.ts";
export { currentGoodbyes } from "./brief/goodbyes.ts";
export { branchThread, withOtherChecks } from "./brief/thread.ts";
export { readNewWork } from "./capture/catch-up.ts";
export { transcriptFolders } from "./capture/discover.ts";
export { formerCheckouts } from "./capture/former-repositories.ts";
export type { Cue, CueRecipient, FileUse, ShellUse } from "./cues/cue.ts";
export { editsByOthers, noteEdit } from "./cues/edits.ts";
export { type Injection, Injections } from "./cues/injections.ts";
export { describeActivity } from "./goodbye/render.ts";
export { gistOf } from "./handoff/condense.ts";
export { type CheckRun, lastWorkTime, projectFiles } from "./handoff/handoff.ts";
export { goalOf } from "./handoff/requests.ts";
export { factList, handoffFacts, todoFact } from "./narrate/facts.ts";
export { narrated, narrateOnce } from "./narrate/narrated.ts";
export { narrationRows } from "./narrate/rows.ts";
export { messageTarget, sessionTarget } from "./operations/forget.ts";
export { callingSession, isLive, openSessions, ownSession } from "./sessions/activity.ts";
export { eachEntryWhere } from "./sessions/entries.ts";
export type { Fix } from "./sessions/fixes.ts";
export { type Narration, UNNARRATED } from "./sessions/narratives.ts";
export type { GoodbyeMessage } from "./sessions/records.ts";
export { claimEvent } from "./sessions/registry.ts";
export { eachUse } from "./sessions/token-uses.ts";
export { briefSettings } from "./settings.ts";
