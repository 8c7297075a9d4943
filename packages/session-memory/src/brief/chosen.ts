// The hand-off of one conversation that was asked for, checked against git as the last work's is.
import { shortSessionId } from "@lorepin/clients/internal";
import { fitSections, PRIORITY, type Project, type Section } from "@lorepin/core-store";
import { briefBranchName, escapeForBrief } from "@lorepin/core-store/internal";
import { textSection } from "../handoff/sections.ts";
import type { StoredHandoff } from "../sessions/handoffs.ts";
import type { Brief, BriefOptions } from "./brief.ts";
import { withStandingFailures } from "./failing.ts";
import { checkedWorkSections } from "./last-work.ts";
import { whoAndWhen } from "./sections.ts";
import { checkHandoff } from "./since.ts";
import { threadOf } from "./thread.ts";

type ChosenOptions = Pick<BriefOptions, "onCheckError">;

/** Returns the sections of a chosen hand-off, before they are fitted to a size. */
export async function chosenSections(
  project: Project,
  stored: StoredHandoff,
  { onCheckError }: ChosenOptions = {},
): Promise<Omit<Brief, "text"> & { sections: Section[] }> {
  const branch = await project.branch();
  const thread = threadOf(project, stored);
  const since = await checkHandoff(project, thread.main).catch(onCheckError);
  const handoff = await withStandingFailures(project, thread, () => since);
  const id = escapeForBrief(shortSessionId(handoff.sessionId));
  const opening = textSection(
    PRIORITY.required,
    `Conversation ${id}, on ${briefBranchName(handoff.branch)}: ${whoAndWhen(handoff)}.`,
    since &&
      handoff.branch !== branch &&
      `It is compared with ${briefBranchName(branch)}, which is checked out here.`,
  );
  const sections = [opening, ...checkedWorkSections(project, thread, { handoff, since: since ?? null })];
  return { sections, branch, handoff, since: since ?? null };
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
