// The hand-off of one conversation that was asked for, checked against git as the last work's is.
import { shortSessionId } from "@lorepin/clients/internal";
import { fitSections, type Git, PRIORITY, type Project, type Section } from "@lorepin/core-store";
import {
  briefBranchName,
  escapeForBrief,
  listWorktrees,
  plural,
  workingBranch,
} from "@lorepin/core-store/internal";
import { listCommits } from "@lorepin/git-tracker";
import { MAX_COMPARED_COMMITS } from "@lorepin/git-tracker/internal";
import { type Handoff, projectFiles } from "../handoff/handoff.ts";
import { textSection } from "../handoff/sections.ts";
import type { StoredHandoff } from "../sessions/handoffs.ts";
import type { Brief, BriefOptions } from "./brief.ts";
import { worktreeOf } from "./edits.ts";
import { commandOf, withStandingFailures } from "./failing.ts";
import { checkedWorkSections } from "./last-work.ts";
import { isOf, type OpenHandoff, openHandoffs } from "./open-handoffs.ts";
import { withOpenState } from "./open-state.ts";
import { commitSection, ownFileSections, whoAndWhen } from "./sections.ts";
import { type ChangesSinceHandoff, checkHandoff } from "./since.ts";
import { threadOf } from "./thread.ts";

type ChosenOptions = Pick<BriefOptions, "onCheckError">;

/** The project as seen from the worktree in which some work was done, while that has its edits or its branch. */
async function inWorktreeOf(project: Project, stored: StoredHandoff, open?: OpenHandoff): Promise<Project> {
  const location = listWorktrees(project.location).find((it) => it.worktree === worktreeOf(stored));
  if (!location || location.worktree === project.location.worktree) return project;
  const git: Git = (args, options) => project.git(["-C", location.root, ...args], options);
  const branch = await workingBranch(location, git);
  const hasWork = open?.uncommitted.length || branch === (open?.branch ?? stored.handoff.branch);
  return hasWork ? { ...project, location, git, branch: async () => branch } : project;
}

/** Most commits after older work have nothing to do with it, so those are only counted. */
async function laterCommitSections(
  { git }: Project,
  handoff: Handoff,
  { commits }: ChangesSinceHandoff,
): Promise<Section[]> {
  const paths = projectFiles(handoff).map(({ path }) => path);
  const from = paths.length > 0 ? commits.map(({ sha }) => sha) : [];
  const found = await listCommits(git, { from, withoutAncestors: true, paths, limit: MAX_COMPARED_COMMITS });
  const related = commits.filter(({ sha }) => found.some((it) => it.sha === sha));
  const rest = paths.length > 0 ? commits.length - related.length : 0;
  const atLeast = commits.length === MAX_COMPARED_COMMITS ? "At least " : "";
  return [
    commitSection("Commits since that changed its files, newest first:", related),
    textSection(
      PRIORITY.commitSince(0),
      rest > 0 && `${atLeast}${plural(rest, "later commit")} left its files alone.`,
    ),
  ];
}

/** Returns the sections of a chosen hand-off, before they are fitted to a size. */
export async function chosenSections(
  project: Project,
  stored: StoredHandoff,
  { onCheckError }: ChosenOptions = {},
): Promise<Omit<Brief, "text"> & { sections: Section[] }> {
  const open = (await openHandoffs(project).catch(onCheckError))?.find((it) => isOf(stored.handoff, it));
  const there = await inWorktreeOf(project, stored, open);
  const branch = await project.branch();
  const thread = threadOf(project, stored);
  const since = (await checkHandoff(there, thread.main).catch(onCheckError)) ?? null;
  // The list of open work judges a failure on its own branch, which may not be checked out.
  const listed = open ? [...open.failing, ...open.failedBefore.map(({ command }) => command)] : [];
  const isListed = thread.main.handoff.failures.some((it) => listed.includes(commandOf(it)));
  const standing = {
    handoff: await withStandingFailures(project, thread, () => (isListed ? undefined : (since ?? undefined))),
    since,
  };
  const work = (await withOpenState(there, standing).catch(onCheckError)) ?? standing;
  const { handoff } = work;
  const id = escapeForBrief(shortSessionId(handoff.sessionId));
  const opening = textSection(
    PRIORITY.required,
    `Conversation ${id}, on ${briefBranchName(handoff.branch)}: ${whoAndWhen(handoff)}.`,
    since &&
      there !== project &&
      `It is checked against the worktree ${escapeForBrief(there.location.root)}, which has its files.`,
    since &&
      there === project &&
      handoff.branch !== branch &&
      `It is compared with ${briefBranchName(branch)}, which is checked out here.`,
  );
  const sections = [
    opening,
    ...checkedWorkSections(project, thread, work),
    ...(work.since ? ownFileSections(work.since) : []),
    ...((since && (await laterCommitSections(there, handoff, since).catch(onCheckError))) ?? []),
  ];
  return { sections, branch, handoff, since: work.since };
}

/** Renders a chosen hand-off in at most `budget` characters, without the brief's tag. It starts git. */
export async function renderChosenHandoff(
  project: Project,
  stored: StoredHandoff,
  budget: number,
  options?: ChosenOptions,
): Promise<string> {
  const { sections } = await chosenSections(project, stored, options);
  const id = escapeForBrief(shortSessionId(stored.handoff.sessionId));
  return fitSections(sections, budget, `For more, run \`lorepin brief ${id} --full\`.`);
}
