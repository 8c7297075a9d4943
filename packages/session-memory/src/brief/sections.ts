// The sections of the brief that surround the hand-off.

import { clientName, clientOf, shortSessionId } from "@lorepin/clients/internal";
import { line, PRIORITY, type Project, type Section } from "@lorepin/core-store";
import {
  ago,
  briefBranchName,
  clip,
  clipMiddle,
  DAY_MS,
  describePause,
  escapeForBrief,
  growingLine,
  listWorktrees,
  localTime,
  type Pause,
  quote,
  shortSha,
} from "@lorepin/core-store/internal";
import type { Commit } from "@lorepin/git-tracker";
import { MAX_COMPARED_COMMITS, reusedAt } from "@lorepin/git-tracker/internal";
import { condenseReport, withoutClosingQuestion } from "../handoff/condense.ts";
import { type CheckFailure, type Handoff, isWork, type UserRequest } from "../handoff/handoff.ts";
import { goalOf, isCorrection, isFiller, isSubstantial, setsRule } from "../handoff/requests.ts";
import {
  type HandoffAnnotations,
  isMergeSubject,
  quoteRequest,
  taskSection,
  textSection,
} from "../handoff/sections.ts";
import type { Narration } from "../sessions/narratives.ts";
import type { GoodbyeMessage } from "../sessions/records.ts";
import { SessionRegistry } from "../sessions/registry.ts";
import { haveFilesChanged, type OwnedFailure } from "./failing.ts";
import type { BranchWork, WorkDescent } from "./lineage.ts";
import type { ChangesSinceHandoff } from "./since.ts";
import { type ConversationThread, workElsewhere } from "./thread.ts";

const MAX_PATHS = 100;
const LOGGED_WITHIN_MS = 7 * DAY_MS;

/** Such as "Codex, 2 days ago (2026-12-30 14:05)". */
export const whoAndWhen = ({ client, endedAt }: Pick<Handoff, "client" | "endedAt">): string =>
  endedAt === 0 ? clientName(client) : `${clientName(client)}, ${ago(endedAt)} (${localTime(endedAt)})`;

export function introduction(
  { main: { handoff, descent } }: ConversationThread,
  branch: string | null,
): string {
  const [here, there, who] = [briefBranchName(branch), briefBranchName(handoff.branch), whoAndWhen(handoff)];
  if (handoff.branch === branch || handoff.branch === null) return `Last work on ${here}: ${who}.`;
  if (branch === null) return `HEAD is detached. Last work in this worktree, on ${there}: ${who}.`;
  const introductions: Record<WorkDescent, string> = {
    own: `This is ${here}. The last conversation's work was on ${there}: ${who}.`,
    renamed: `Last work on ${here}, when it was still ${there}: ${who}.`,
    merged: `Last work that has reached ${here}, done on ${there} and merged since: ${who}.`,
    cut: `No work is recorded on ${here} yet. This is inherited from ${there}, which it was cut from: ${who}.`,
  };
  return introductions[descent];
}

/** Only says where newer work is. The work itself belongs in its own branch's brief. */
export function elsewhereSection(
  project: Project,
  branch: string | null,
  thread?: ConversationThread,
): Section {
  const handoff = workElsewhere(project, branch, thread);
  if (!handoff) return { lines: [] };
  if (new SessionRegistry(project.store).isFromOtherStore(handoff.sessionId))
    return textSection(
      PRIORITY.workOnOtherBranch,
      `The latest work was done in another clone, on ${briefBranchName(handoff.branch)}.`,
    );
  const root = listWorktrees(project.location).find(({ worktree }) => worktree === handoff.worktree)?.root;
  const where = briefBranchName(handoff.branch) + (root ? `, in the worktree ${escapeForBrief(root)}` : "");
  return textSection(PRIORITY.workOnOtherBranch, `The latest work begun in this folder is on ${where}.`);
}

export function annotationsFrom(
  since: ChangesSinceHandoff,
  { handoff, descent }: BranchWork,
): HandoffAnnotations {
  // An editor's transcript may list an edit that was refused.
  const undone = clientOf(handoff.client)?.hasRoughTimes ? "not kept" : "undone in that conversation";
  return {
    file: ({ path }) =>
      [since.undone.includes(path) && undone, since.uncommitted.includes(path) && "uncommitted"].find(
        Boolean,
      ) || undefined,
    failure(failure: CheckFailure & Partial<OwnedFailure>) {
      const { owner } = failure;
      if (owner && owner.sessionId !== handoff.sessionId)
        return `from another conversation, in ${whoAndWhen(owner)}`;
      return haveFilesChanged(failure, since) ? "files have changed since" : undefined;
    },
    hash: ({ subject }) => since.hashes.find((it) => it.subject === subject)?.sha.slice(0, 7),
    commit({ subject }) {
      if (since.missing.includes(subject)) return "not found in this repository";
      const now = since.rewritten.find((it) => it.subject === subject)?.now;
      if (now) return `rewritten as ${shortSha(now)}`;
      return now === null ? (descent === "merged" ? "squashed" : "not on this branch now") : undefined;
    },
  };
}

export function pathSection(heading: string, paths: string[], rankOf: (i: number) => number): Section {
  const lines = paths
    .slice(0, MAX_PATHS)
    .map((path, index) => line(rankOf(index), clipMiddle(escapeForBrief(path), 200)));
  return { heading, inline: true, noun: "changed file", lines, omitted: paths.length - lines.length };
}

export function commitSection(heading: string, commits: Commit[]): Section {
  const lines = commits
    .filter(({ subject }) => !isMergeSubject(subject))
    .map(({ sha, subject, author }, index) =>
      line(
        PRIORITY.commitSince(index),
        `${shortSha(sha)} ${quote(clip(subject, 120))} by ${clip(escapeForBrief(author), 40)}`,
      ),
    );
  return { heading, noun: "commit", lines };
}

/** What has become of the work's own files. */
export const ownFileSections = ({ changed, editsGone, stashed = [] }: ChangesSinceHandoff): Section[] => [
  pathSection("Edits that are in a git stash now:", stashed, PRIORITY.fileWithEditsGone),
  pathSection(
    "Edits that are not in the working tree now:",
    editsGone.filter((path) => !stashed.includes(path)),
    PRIORITY.fileWithEditsGone,
  ),
  pathSection("Changed since, outside that conversation:", changed, PRIORITY.fileChangedSince),
];

export function sinceSections(since: ChangesSinceHandoff): Section[] {
  const { commits, otherFiles, otherFileCount } = since;
  const count = commits.length === MAX_COMPARED_COMMITS ? ` (${MAX_COMPARED_COMMITS} or more)` : "";
  const heading = `Other files ${commits.length > 0 ? "those commits changed" : "that differ at HEAD since"}:`;
  const others = pathSection(
    heading,
    otherFileCount > MAX_PATHS ? [] : otherFiles,
    PRIORITY.otherChangedFile,
  );
  return [
    ...ownFileSections(since),
    commitSection(`Commits since that work${count}, newest first:`, commits),
    { ...others, omitted: otherFileCount - others.lines.length },
  ];
}

/** Sums up a conversation other than the main one: what was asked, any rule that was set, and how it ended. */
function conversationSection(
  handoff: Handoff,
  nth: number,
  label: string,
  isLater: boolean,
  isListed = false,
): Section {
  const priority = isLater ? PRIORITY.laterConversation(nth) : PRIORITY.earlierConversation(nth);
  const heading = `${label}${isListed ? ` (${escapeForBrief(shortSessionId(handoff.sessionId))})` : ""}, in ${whoAndWhen(handoff)}:`;
  const goal = goalOf(handoff);
  const isMajor = (it: UserRequest): boolean =>
    it === goal || setsRule(it) || ((isLater || it.worked) && isCorrection(it)) || it.via === "rejection";
  // The list of open work has the start of the goal, but a rule in it may come later.
  const requests = handoff.requests.filter((it) => !isListed || it !== goal || setsRule(it));
  const shown = requests.filter((it) => isMajor(it) || (isLater && isSubstantial(it)));
  const major = shown.filter(isMajor);
  const lines = shown.map((it) => {
    const speaker = it.via === "script" || it.via === "parent" ? "" : "The user: ";
    const sizes = priority.request((isMajor(it) ? major : shown).indexOf(it), !isMajor(it));
    return growingLine(sizes, (size) => speaker + quoteRequest(it, size));
  });
  const omitted =
    handoff.omitted.requests + requests.filter((it) => !shown.includes(it) && !isFiller(it)).length;
  // Only the last reply is shown, since an older report would read as the answer to the last request.
  const last = handoff.reports.at(-1);
  const report =
    last &&
    !last.isOutdated &&
    !handoff.isUnanswered &&
    (isWork(handoff) ? withoutClosingQuestion(last.text) : last.text);
  if (report)
    lines.push(
      growingLine(priority.report(isLater), (size) => `The agent: ${quote(condenseReport(report, size))}`),
    );
  return { heading, noun: isLater ? "later message" : "earlier message", lines, omitted };
}

/** Only the very last conversation's tasks are told here. The list of open work has the others'. */
export function laterSections({ later, newer }: Pick<ConversationThread, "later" | "newer">): Section[] {
  const shown = later.filter((it, index) => index < 2 || it.requests.some(isCorrection)).slice(0, 5);
  const label = "Later, with no edits seen in this repository";
  return [
    { noun: "later conversation", lines: [], omitted: later.length - shown.length },
    ...shown.flatMap((it, nth) => [
      conversationSection(it, nth, label, true),
      ...(nth === 0
        ? [taskSection("Tasks it left open:", it, PRIORITY.laterConversation(nth).openTask)]
        : []),
    ]),
    ...(newer ? [conversationSection(newer, 0, "Newer work outside this folder", true)] : []),
  ];
}

/** `listed` are the conversations whose goals the list of open work quotes. */
export const earlierSections = ({ earlier, main }: ConversationThread, listed: string[]): Section[] =>
  earlier.map((it, nth) => {
    const isConcurrent = it.endedAt > main.handoff.turnAt;
    const label = isConcurrent ? "Other work at the same time" : "Earlier work";
    return conversationSection(it, nth, label, isConcurrent, listed.includes(it.sessionId));
  });

export function loggedSection({ events, store }: Project, branch: string | null, handoff?: Handoff): Section {
  const recent = Math.min(handoff?.startedAt ?? Number.POSITIVE_INFINITY, Date.now() - LOGGED_WITHIN_MS);
  const since = Math.max(recent, reusedAt(store, branch) ?? 0);
  const logged = events.list({ branch, source: "log", since, limit: 5 });
  const lines = logged.map(({ type, message, at }, index) => {
    const lead = `${escapeForBrief(type)}, ${ago(at)}: `;
    return growingLine(PRIORITY.loggedEvent(index), (size) => lead + quote(clip(message, size)));
  });
  return { heading: "Logged lately:", noun: "event", lines };
}

export function goodbyeSection(goodbyes: GoodbyeMessage[], branch: string | null): Section {
  const lines = goodbyes.map(({ at, message, branch: own }, index) => {
    const lead = `Goodbye message${own === branch ? "" : ` from ${briefBranchName(own)}`}, ${ago(at)}: `;
    return growingLine(PRIORITY.goodbyeMessage(index), (size) => lead + quote(clip(message, size)));
  });
  return { noun: "goodbye message", lines };
}

/** `workedAt` is when the hand-off's conversation ended: a pause since then may hide newer work. */
export function pauseSection(last: Pause | undefined, workedAt = Number.POSITIVE_INFINITY): Section {
  if (last?.to === null) {
    const text = `Lorepin has been ${escapeForBrief(describePause(last))}: nothing is recorded, and its writing tools refuse. Only the user should resume it.`;
    return textSection(PRIORITY.required, text);
  }
  if (!last || last.to < workedAt) return { lines: [] };
  const text = `Nothing was recorded from ${localTime(last.from)} to ${localTime(last.to)}, at the user's wish.`;
  return textSection(PRIORITY.pastPause, text);
}

export function narrationSections({ narrative, modelFailure }: Narration): Section[] {
  const failure = modelFailure && `No model summary: ${clip(escapeForBrief(modelFailure), 300)}`;
  if (!narrative) return [textSection(PRIORITY.modelFailure, failure)];
  const { summary, decisions, openQuestions } = narrative;
  const say = (size: number): string => `A model's summary of that work: ${quote(clip(summary, size))}`;
  const decided = decisions.map((it, index) => line(PRIORITY.modelDecision(index), quote(it)));
  const asked = openQuestions.map((it, index) => line(PRIORITY.modelQuestion(index), quote(it)));
  return [
    { lines: [growingLine(PRIORITY.modelSummary, say)] },
    { heading: "Decisions, as that model saw them:", noun: "decision", lines: decided },
    { heading: "Open questions, as that model saw them:", noun: "question", lines: asked },
  ];
}
