// Decides which of the conversations' failed checks still stand in the checkout.
import { posix } from "node:path";
import type { Project } from "@lorepin/core-store";
import { failuresAfter, isProse } from "../handoff/failures.ts";
import type { CheckFailure, Handoff } from "../handoff/handoff.ts";
import { type ChangesSinceHandoff, checkHandoff } from "./since.ts";
import type { ConversationThread } from "./thread.ts";

/** A failure, with the conversation that ran into it. */
export type OwnedFailure = CheckFailure & { owner: Pick<Handoff, "sessionId" | "client" | "endedAt"> };

export const commandOf = ({ checks }: CheckFailure): string => checks.map(({ words }) => words).join(" && ");

/** Whether a failed check's command or output names a file. */
export const namesFile = (failure: CheckFailure, path: string): boolean =>
  `${commandOf(failure)} ${failure.excerpt}`.split(/[^\w.@+-]+/).includes(posix.basename(path));

/** Prose changes the result only of a check that names it. */
export const mayAffect = (failure: CheckFailure, path: string): boolean =>
  !isProse(path) || namesFile(failure, path);

/** Whether a file that bears on a failure has changed since the work. Files past the end of the list may be any. */
export function haveFilesChanged(failure: CheckFailure, since: ChangesSinceHandoff): boolean {
  const { changed, editsGone, otherFiles, otherFileCount } = since;
  if (changed.length + editsGone.length > 0 || otherFileCount > otherFiles.length) return true;
  return otherFiles.some((path) => mayAffect(failure, path));
}

/** Once the work is in others' commits, its failure stands only if the code is exactly that which failed. */
function stands(failure: CheckFailure, since: ChangesSinceHandoff): boolean {
  const { uncommitted, commits } = since;
  if (
    uncommitted.length > 0 ||
    commits.length === 0 ||
    failure.checks.every(({ tool }) => tool === "git push")
  )
    return true;
  return failure.changedAt === undefined && !haveFilesChanged(failure, since);
}

/** Anyone's commit or push clears a failed one. */
export const wentThrough = (
  { events }: Project,
  branch: string | null,
  { checks, at }: CheckFailure,
): boolean =>
  checks.some(
    ({ kind, tool }) =>
      kind === "git" &&
      events.list({ branch, source: "git", types: [tool.slice(4)], since: at, limit: 1 }).length > 0,
  );

/** Compares a hand-off with the repository. It is called only for one that has a failure left. */
type HandoffCheck = (
  handoff: Handoff,
) => Promise<ChangesSinceHandoff | undefined> | ChangesSinceHandoff | undefined;

/** Returns the failures of `owners` that nothing has outdated, oldest first. */
export async function standingFailures(
  project: Project,
  { owners, others = [], branch }: { owners: Handoff[]; others?: Handoff[]; branch: string | null },
  check: HandoffCheck = (handoff) => checkHandoff(project, { handoff }),
): Promise<OwnedFailure[]> {
  const standing: OwnedFailure[] = [];
  for (const handoff of owners.filter(({ failures }) => failures.length > 0)) {
    const rest = [...owners, ...others].filter((it) => it !== handoff);
    const left = failuresAfter(handoff, rest).filter((it) => !wentThrough(project, branch, it));
    const since = left.length > 0 ? await check(handoff) : undefined;
    const { sessionId, client, endedAt } = handoff;
    for (const failure of left)
      if (!since || stands(failure, since))
        standing.push({ ...failure, owner: { sessionId, client, endedAt } });
  }
  return standing.sort((a, b) => a.at - b.at);
}

/** Returns a thread's main hand-off, with the failures of all its conversations that still stand. */
export async function withStandingFailures(
  project: Project,
  { main, earlier, later, newer, unrelated = [] }: ConversationThread,
  check: HandoffCheck = (handoff) => checkHandoff(project, handoff === main.handoff ? main : { handoff }),
): Promise<Handoff> {
  const { handoff } = main;
  const [owners, others] = [[handoff, ...earlier, ...later], newer ? [newer, ...unrelated] : unrelated];
  return {
    ...handoff,
    failures: await standingFailures(project, { owners, others, branch: handoff.branch }, check),
  };
}
