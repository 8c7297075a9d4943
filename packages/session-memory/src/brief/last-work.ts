// The sections of the brief that tell the last work, or say that there is none.
import { PRIORITY, type Project, type Section, type Store } from "@lorepin/core-store";
import { briefBranchName } from "@lorepin/core-store/internal";
import { listCommits } from "@lorepin/git-tracker";
import { hidePausedSubjects } from "@lorepin/git-tracker/internal";
import { handoffSections, textSection } from "../handoff/sections.ts";
import { droppedTest } from "../sessions/drops.ts";
import { handoffSubject, storedNarration } from "../sessions/narratives.ts";
import { SessionRegistry } from "../sessions/registry.ts";
import type { OpenWorkList } from "./open-section.ts";
import type { CheckedWork } from "./open-state.ts";
import {
  annotationsFrom,
  commitSection,
  earlierSections,
  elsewhereSection,
  introduction,
  laterSections,
  loggedSection,
  narrationSections,
  sinceSections,
} from "./sections.ts";
import type { ChangesSinceHandoff } from "./since.ts";
import type { ConversationThread } from "./thread.ts";

const UNCHECKED = "This could not be checked against git, so the files may have changed since.";
const DROPPED = "The user has since dropped this work.";
const ELSEWHERE =
  "That work was done in another clone, such as on another machine. What is missing here may be there, not yet pushed or pulled.";

function mayBeInOtherClone(store: Store, { handoff, since, parkedOn }: CheckedWork): boolean {
  if (!since || parkedOn) return false;
  const isMissing =
    since.missing.length + since.editsGone.length > 0 || since.rewritten.some(({ now }) => !now);
  return isMissing && new SessionRegistry(store).isFromOtherStore(handoff.sessionId);
}

export async function noHandoffSections(project: Project, branch: string | null): Promise<Section[]> {
  const commits = await listCommits(project.git, { from: ["HEAD"], limit: 5 });
  return [
    textSection(PRIORITY.required, `No earlier conversation is recorded on ${briefBranchName(branch)}.`),
    elsewhereSection(project, branch),
    commitSection("Latest commits:", hidePausedSubjects(project, commits)),
    loggedSection(project, branch),
  ];
}

export function resumedSections(since: ChangesSinceHandoff | null): Section[] {
  const news = (since ? sinceSections(since) : []).filter((section) => section.lines.length > 0);
  const lead = news.length > 0 && "This conversation was resumed. Checked against its last work:";
  return [textSection(PRIORITY.required, lead), ...news];
}

export const checkedWorkSections = (
  { store }: Project,
  { main }: ConversationThread,
  { handoff, since, parkedOn }: CheckedWork,
): Section[] => [
  textSection(
    PRIORITY.required,
    !since && UNCHECKED,
    droppedTest(store)(handoff) && DROPPED,
    main.descent !== "merged" && mayBeInOtherClone(store, { handoff, since, parkedOn }) && ELSEWHERE,
    parkedOn && `Its edits have since been committed on ${briefBranchName(parkedOn)}.`,
  ),
  ...handoffSections(handoff, since ? annotationsFrom(since, main) : {}),
  ...narrationSections(storedNarration(store, handoffSubject(main.handoff))),
];

/** `isOwn` means that the work is the reader's own, from before a compaction. */
export function lastWorkSections(
  project: Project,
  thread: ConversationThread,
  {
    branch,
    isOwn,
    open,
    ...work
  }: CheckedWork & { branch: string | null; isOwn: boolean; open?: OpenWorkList },
): Section[] {
  const lead = isOwn
    ? `This conversation before it was compacted, on ${briefBranchName(branch)}:`
    : introduction(thread, branch);
  return [
    textSection(PRIORITY.required, lead),
    ...(isOwn ? [] : [elsewhereSection(project, branch, thread)]),
    ...checkedWorkSections(project, thread, work),
    ...(work.since ? sinceSections(work.since) : []),
    ...laterSections(thread),
    ...(open ? [open.section] : []),
    ...earlierSections(thread, open?.listed ?? []),
    loggedSection(project, branch, work.handoff),
  ];
}
