/** The size at which a text is quoted whole. */
const WHOLE = 8000;

/**
 * What gets room first in a brief. Lower ranks win, and the rows are in the order of their lowest rank.
 *
 * A number is the rank of a line that has one wording. `{ 9: 160, 28: 500 }` is a line that grows: it gets up to 160
 * characters at rank 9, and up to 500 at rank 28. In a list, `i` is an item's index, `age` is 1 for the newest item,
 * and `nth` is a conversation's index, newest first. Lines of equal rank get room in the order of the brief.
 */
export const PRIORITY = {
  // Below 20: what a brief must have.
  /** The introduction, and warnings such as that Lorepin is paused. */
  required: 0,
  goodbyeMessage: (i: number) => ({ [1 + i * 12]: 300, [18 + i * 12]: 1000, 55: 4000 }),
  /** A rule is told whole or not at all, since a cut can turn it around. */
  standingRule: (i: number) => (i < 8 ? 8 : 29) + i / 100,
  focus: { 9: 160, 28: 500 },
  /** The sizes are those of the command's output. */
  failingCheck: (i: number): Record<number, number> =>
    i < 2 ? { 10: 0, 17: 320, 48: WHOLE } : { 34: 0, 60: WHOLE },
  goal: { 11: 320, 20: 700, 58: 1600, 80: WHOLE },
  latestRequest: { 12: 240, 21: 600, 56: 1200, 82: WHOLE },
  movedToBranch: 13,
  fileWithEditsGone: (i: number) => (i < 6 ? 13 : 38 + i),
  fileChangedSince: (i: number) => (i < 6 ? 14 : 39 + i),
  workOnOtherBranch: 14,
  /** Earlier work that is uncommitted, failing or has open tasks. */
  openWork: (i: number) => ({ [(i < 5 ? 14 : 31) + i / 10]: 110, 50: 300 }),
  unfinishedCall: 14,
  pinnedNote: (i: number, isFull: boolean) => ({
    [(i < 4 ? 14 : 29) + i / 20]: 200,
    44: 500,
    86: isFull ? 2000 : 500,
  }),
  pastPause: 15,
  trustNotice: 15,
  commitSince: (i: number) => (i < 5 ? 15 : 34 + i),
  openTask: (i: number) => 16 + (i < 6 ? i / 10 : 20 + i),
  /** `isNew` means that the task ended after the last conversation. */
  dispatchedTask: (i: number, isNew: boolean, isFull: boolean) => ({
    [(isNew && i < 3 ? 16 : 33) + i]: 160,
    48: 400,
    85: isFull ? 2000 : 400,
  }),
  pausedAutomation: (i: number) => 17 + i * 4,
  ownCommit: (age: number) => (age <= 3 ? 18 + age / 10 : 38 + age),
  editedFile: (i: number) => (i < 12 ? 19 : 42) + i / 4,
  todo: (i: number, isSuggested: boolean) => ({
    [(i < 3 ? 19.5 : 32) + i / 10 + (isSuggested ? 10 : 0)]: 140,
    61: 600,
  }),

  // The 20s: what the next agent needs.
  plan: { 20: 200, 32: 900, 85: WHOLE },
  pullRequest: 20,
  modelFailure: 20,
  modelSummary: { 20.5: 400, 41: 1200 },
  mainReport: { 21: 400, 29: 900, 46: 1500, 54: 2400, 81: WHOLE },
  /** The agent's last reply, if that is not its main report. */
  lastReply: { 22: 320, 50: 900, 81: WHOLE },
  blocker: (i: number) => 22 + i * 4,
  rule: (i: number, age: number) => userMessage(i < 5 ? 23 + i / 10 : 33 + i / 10, age),
  /** A request after the goal that led to edits. */
  laterTask: (i: number, age: number) => userMessage(i < 3 ? 24 + i / 10 : 35 + i / 10, age),
  correction: (i: number, age: number) => userMessage(i < 3 ? 24.5 + i / 10 : 34 + i / 10, age),
  branchNotes: (isFull: boolean) => ({ 24: 240, 45: 700, 87: isFull ? 12_000 : 700 }),
  loggedEvent: (i: number) => ({ [24 + i * 4]: 200, 60: 2000 }),
  modelDecision: (i: number) => 25 + i * 2,
  /** One that came after the last work, and edited nothing. A minor request is neither its goal nor a correction. */
  laterConversation: (nth: number) => otherConversation(25 + nth * 3),
  modelQuestion: (i: number) => 26 + i * 2,
  otherChangedFile: (i: number) => (i < 6 ? 27 : 52 + i),
  earlierConversation: (nth: number) => otherConversation(28 + nth * 12),

  // The 30s and 40s are context. From 50 on, lines mostly gain detail.
  otherRequest: (age: number) => userMessage(age <= 4 ? 30 + age / 10 : 36 + age / 2, age),
  passedChecks: 30,
  projectStage: 31,
  dispatchQueue: 34,
  earlierReport: (age: number) => ({ [33 + age * 2]: 340, [47 + age * 3]: 800, 86: WHOLE }),
  begunPlan: { 37: 200, 57: 900, 85: WHOLE },
  /** The agent's last reply, if that only confirms a commit. */
  routineReply: { 40: 320, 81: WHOLE },
};

/** The ranks from which lines about earlier work are left out, even if there is room. */
export const DETAIL = { finished: 26, unfinished: 33, all: Number.POSITIVE_INFINITY };

/** A cut may turn a message's meaning around, so one that gets room soon after the rank is shown whole, as most are short. */
const userMessage = (rank: number, age: number): Record<number, number> => ({
  [rank]: 170,
  [rank < 33 ? rank + 1 : 52 + age / 10]: 600,
  84: WHOLE,
});

/** The lines of a conversation other than the main one, which start at `rank`. */
const otherConversation = (rank: number) => ({
  request: (i: number, isMinor: boolean): Record<number, number> =>
    isMinor || i > 2 ? { [rank + 16 + i / 2]: 170, 62: 600 } : { [rank + i / 10]: 170, [rank + 0.9]: 600 },
  openTask: (i: number) => rank + (i < 6 ? i / 10 : 20 + i),
  /** Without its answer, a later request would read as unmet. */
  report: (isLater: boolean) => ({ [rank + (isLater ? 0.5 : 14)]: 240, 64: 900 }),
});
