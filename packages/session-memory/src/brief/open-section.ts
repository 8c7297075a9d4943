// The brief's list of earlier work that is still open.
import { shortSessionId } from "@lorepin/clients/internal";
import { PRIORITY, type Project, type Section } from "@lorepin/core-store";
import {
  ago,
  briefBranchName,
  clip,
  clipMiddle,
  DETAIL,
  escapeForBrief,
  growingLine,
  plural,
  quote,
  quoteCode,
} from "@lorepin/core-store/internal";
import type { Handoff } from "../handoff/handoff.ts";
import { commandOf, type OwnedFailure } from "./failing.ts";
import type { OpenHandoff } from "./open-handoffs.ts";
import { hasOpenParts, type OpenParts } from "./open-parts.ts";
import { chainsOf, describeChain, type OpenWork, visibleHandoffs } from "./open-work.ts";
import type { ChangesSinceHandoff } from "./since.ts";

const HEADING = "Earlier work that is still open (`lorepin brief <id>` shows one):";
/** More lines than this would not get room, so their hand-offs are not read. */
const MAX_LINES = { usual: 8, full: 50 };
/** A line names one more file or task for each this many characters of its size. */
const CHARACTERS_PER_ITEM = 36;

/** What the brief says of the last work, and of the conversation that it quotes after that. */
export interface ToldWork {
  handoff: Handoff | null;
  since: ChangesSinceHandoff | null;
  later?: Handoff;
}

function someOf(items: string[], count: number, show: (item: string) => string): string {
  const rest = items.length - count;
  return items.slice(0, count).map(show).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** Puts what is open into words, such as "uncommitted: a.ts; failing: `npm test`". A larger size names more. */
export function describeOpenParts(
  { uncommitted, stashed, failing, failedBefore, tasks, machines }: OpenParts,
  size = 110,
  { pathPrefix = "", toldFailures = [] }: { pathPrefix?: string; toldFailures?: string[] } = {},
): string {
  const count = Math.max(1, Math.floor(size / CHARACTERS_PER_ITEM));
  const path = (it: string): string => clipMiddle(escapeForBrief(pathPrefix + it), 80);
  const commands = (all: string[]): string => someOf(all, Math.ceil(count / 3), (it) => quoteCode(it, 80));
  const untold = failing.filter((it) => !toldFailures.includes(it));
  const [latest] = failedBefore;
  return [
    uncommitted.length > 0 && `uncommitted: ${someOf(uncommitted, count, path)}`,
    stashed.length > 0 && `stashed: ${someOf(stashed, count, path)}`,
    machines.length > 0 &&
      `uncommitted on the machine ${someOf(machines, count, (it) => clip(escapeForBrief(it), 40))}, when it last synced`,
    untold.length < failing.length && "failing, as told above",
    untold.length > 0 && `failing when last run: ${commands(untold)}`,
    latest &&
      `failed when last run, ${ago(latest.at)}, before later commits: ${commands(failedBefore.map((it) => it.command))}`,
    tasks.length > 0 &&
      `${plural(tasks.length, "open task")}: ${someOf(tasks, count, (it) => quote(clip(it, 80)))}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function describeWork(
  work: OpenWork,
  here: string | null,
  size: number,
  { pathPrefix, told }: { pathPrefix?: string; told: OwnedFailure[] },
): string {
  const { id, conversations, goal, at, branch, root } = work;
  const short = (it: string): string => escapeForBrief(shortSessionId(it));
  const facts = [
    short(id),
    conversations.length > 1 && `continued in ${short(conversations.at(-1) ?? id)}`,
    Date.parse(at) > 0 && ago(at),
    branch !== here && `on ${briefBranchName(branch)}`,
    root && `in the worktree ${escapeForBrief(root)}`,
  ];
  const asked = goal ? `: ${quote(clip(goal, size))}` : "";
  const toldFailures = told.filter(({ owner }) => conversations.includes(owner.sessionId)).map(commandOf);
  const parts = describeOpenParts(work, size, { pathPrefix: root ? "" : pathPrefix, toldFailures });
  return `${facts.filter(Boolean).join(", ")}${asked} (${parts})`;
}

/** Takes away what the brief tells in full, which also removes the conversations that the last work continued. */
function withoutTold(open: OpenHandoff, worktree: string, { handoff, since, later }: ToldWork): OpenHandoff {
  if (!handoff) return open;
  const isTold =
    open.storedBranch === handoff.branch || [handoff.sessionId, later?.sessionId].includes(open.sessionId);
  const failures = handoff.failures.filter(({ owner }: Partial<OwnedFailure>) =>
    [handoff.sessionId, later?.sessionId].includes(owner?.sessionId),
  );
  const tasks = [...handoff.openTasks, ...(later?.openTasks ?? [])].map(({ text }) => text);
  const except = (items: string[], told: string[] = []): string[] => items.filter((it) => !told.includes(it));
  return {
    ...open,
    uncommitted: except(open.uncommitted, open.worktree === worktree ? since?.uncommitted : []),
    stashed: except(open.stashed, isTold ? since?.editsGone : []),
    failing: except(open.failing, isTold ? failures.map(commandOf) : []),
    failedBefore: open.failedBefore.filter(
      ({ command }) => !isTold || !handoff.failures.map(commandOf).includes(command),
    ),
    machines:
      open.sessionId === handoff.sessionId && open.storedBranch === handoff.branch ? [] : open.machines,
    tasks: except(open.tasks, isTold ? tasks : []),
  };
}

interface OpenWorkOptions {
  isFull: boolean;
  pathPrefix?: string;
  listsWorktree?(worktree: string): boolean;
}

export interface OpenWorkList {
  section: Section;
  /** The conversations whose goals it quotes. */
  listed: string[];
}

export async function openWorkSection(
  project: Project,
  told: ToldWork,
  { isFull, pathPrefix, listsWorktree }: OpenWorkOptions,
): Promise<OpenWorkList> {
  const here = await project.branch();
  const untold = (await visibleHandoffs(project))
    .filter((it) => listsWorktree?.(it.worktree) ?? true)
    .map((it) => withoutTold(it, project.location.worktree, told));
  const chains = chainsOf(untold.filter(hasOpenParts));
  const shown = chains.slice(0, MAX_LINES[isFull ? "full" : "usual"]).map((it) => describeChain(project, it));
  const failures = (told.handoff?.failures ?? []).filter((it): it is OwnedFailure => "owner" in it);
  const lines = shown.map((work, index) =>
    growingLine(PRIORITY.openWork(index), (size) =>
      describeWork(work, here, size, { pathPrefix, told: failures }),
    ),
  );
  // Open work gets its lines even if the last work is finished, and so is told briefly.
  const rankLimit = isFull ? DETAIL.all : DETAIL.unfinished;
  const omitted = chains.length - lines.length;
  return {
    section: { heading: HEADING, noun: "open work item", lines, omitted, rankLimit },
    listed: shown.map(({ id }) => id),
  };
}
