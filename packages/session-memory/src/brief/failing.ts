// Decides which of the conversations' failed checks still stand in the checkout.
import type { Project } from "@lorepin/core-store";
import { failuresAfter } from "../handoff/failures.ts";
import type { CheckFailure, Handoff } from "../handoff/handoff.ts";
import { type ChangesSinceHandoff, checkHandoff } from "./since.ts";
import type { ConversationThread } from "./thread.ts";

/** A failure, with the conversation that ran into it. */
export type OwnedFailure = CheckFailure & { owner: Pick<Handoff, "sessionId" | "client" | "endedAt"> };

export const commandOf = ({ checks }: CheckFailure): string => checks.map(({ words }) => words).join(" && ");

/** Once the work is in others' commits, its failure stands only if the files are exactly those that failed. */
function stands({ changedAt, checks }: CheckFailure, since: ChangesSinceHandoff): boolean {
  const { uncommitted, commits, changed, editsGone, otherFileCount } = since;
  if (uncommitted.length > 0 || commits.length === 0 || checks.every(({ tool }) => tool === "git push"))
    return true;
  return changedAt === undefined && changed.length + editsGone.length + otherFileCount === 0;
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
