// Open work as its readers see it: one item for each chain of conversations, without what they may not or need not see.
import type { Project } from "@lorepin/core-store";
import { listWorktrees } from "@lorepin/core-store/internal";
import { goalAndReport } from "../handoff/condense.ts";
import type { Handoff } from "../handoff/handoff.ts";
import { droppedTest } from "../sessions/drops.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { saveUncommitted } from "./open-elsewhere.ts";
import { isOf, type OpenHandoff, openHandoffs } from "./open-handoffs.ts";
import { hasOpenParts, type OpenParts } from "./open-parts.ts";
import { withWorkItContinued } from "./thread.ts";

const GOAL_CHARACTERS = 400;

/** The open hand-offs of one piece of work, oldest first. */
type OpenChain = [OpenHandoff, ...OpenHandoff[]];

/** A piece of work that is uncommitted, stashed, failing or has open tasks. */
export interface OpenWork extends OpenParts {
  /** The first of its conversations. */
  id: string;
  /** All that left a part of it open, oldest first. */
  conversations: string[];
  goal: string | null;
  /** ISO 8601: when the last of them ended. */
  at: string;
  branch: string | null;
  /** The checkout that has its uncommitted files, if that is not this one. */
  root: string | null;
  isDropped: boolean;
}

function withoutExcluded<Parts extends OpenParts>({ exclusions }: Project, parts: Parts): Parts {
  const allowed = (paths: string[]): string[] => paths.filter((path) => !exclusions?.(path));
  return { ...parts, uncommitted: allowed(parts.uncommitted), stashed: allowed(parts.stashed) };
}

/** Returns the open work, or else the dropped work that would be open, oldest first. */
export async function visibleHandoffs(project: Project, wantsDropped = false): Promise<OpenHandoff[]> {
  const isDropped = droppedTest(project.store);
  return (await openHandoffs(project))
    .filter((it) => isDropped(it) === wantsDropped)
    .map((it) => withoutExcluded(project, it))
    .filter(hasOpenParts);
}

/** Groups hand-offs by their work, the most recent first. */
export const chainsOf = (handoffs: OpenHandoff[]): OpenChain[] =>
  Array.from(
    Map.groupBy(handoffs.toReversed(), ({ chain }) => chain).values(),
    (it) => it.reverse() as OpenChain,
  );

/** The hand-off that says what a chain's work was for. */
function originOf({ store }: Project, [{ sessionId, storedBranch }]: OpenChain): Handoff | undefined {
  const stored = new HandoffStore(store)
    .ofSession(sessionId)
    .find(({ handoff }) => handoff.branch === storedBranch);
  return stored && withWorkItContinued(store, stored).handoff;
}

export function describeChain(project: Project, chain: OpenChain, isDropped = false): OpenWork {
  const { location } = project;
  const all = (part: Exclude<keyof OpenParts, "failedBefore">): string[] => [
    ...new Set(chain.toReversed().flatMap((it) => it[part])),
  ];
  const { endedAt, branch } = chain.at(-1) ?? chain[0];
  const worktree = chain.findLast(({ uncommitted }) => uncommitted.length > 0)?.worktree ?? location.worktree;
  const checkout =
    worktree === location.worktree
      ? undefined
      : listWorktrees(location).find((it) => it.worktree === worktree);
  const origin = originOf(project, chain);
  return {
    id: chain[0].sessionId,
    conversations: [...new Set(chain.map(({ sessionId }) => sessionId))],
    goal: origin ? goalAndReport(origin, GOAL_CHARACTERS).goal : null,
    at: new Date(endedAt).toISOString(),
    branch,
    root: checkout?.root ?? null,
    uncommitted: all("uncommitted"),
    stashed: all("stashed"),
    failing: all("failing"),
    failedBefore: chain.toReversed().flatMap((it) => it.failedBefore),
    tasks: all("tasks"),
    machines: all("machines"),
    isDropped,
  };
}

/** Lists the open work, the most recent first, and counts all of it. Call `readNewWork` first. */
export async function listOpenWork(
  project: Project,
  { limit, isDropped = false }: { limit?: number; isDropped?: boolean } = {},
): Promise<{ work: OpenWork[]; total: number }> {
  const chains = chainsOf(await visibleHandoffs(project, isDropped));
  return {
    work: chains.slice(0, limit).map((it) => describeChain(project, it, isDropped)),
    total: chains.length,
  };
}

/**
 * Says what is still open of one hand-off, or returns `undefined` if it is finished or dropped. All hand-offs share one
 * cached answer, so git is started only if something has changed since the last brief.
 */
export async function openPartsOf(
  project: Project,
  { handoff }: Pick<StoredHandoff, "handoff">,
): Promise<OpenParts | undefined> {
  const found = (await visibleHandoffs(project)).find((it) => isOf(handoff, it));
  if (!found) return undefined;
  const { uncommitted, stashed, failing, failedBefore, tasks, machines } = found;
  return { uncommitted, stashed, failing, failedBefore, tasks, machines };
}

/** Notes which work is uncommitted or stashed on this machine, so that a sync tells the user's other machines. */
export async function noteUncommitted(project: Project, host: string): Promise<void> {
  const open = (await openHandoffs(project)).filter((it) => it.uncommitted.length + it.stashed.length > 0);
  saveUncommitted(project, open, host);
}
