// Makes a hand-off agree with the list of open work, which also knows of renames, merges and other branches.
import type { Project } from "@lorepin/core-store";
import { type Handoff, isWork } from "../handoff/handoff.ts";
import { isOf, type OpenHandoff, openHandoffs } from "./open-handoffs.ts";
import type { ChangesSinceHandoff } from "./since.ts";

/** A hand-off with the failures that still stand, and what has changed since, if git could tell. */
export interface CheckedWork {
  handoff: Handoff;
  since: ChangesSinceHandoff | null;
  /** The other branch on which its edits have been committed. */
  parkedOn?: string;
}

/** Gives files their new names, under which their edits are uncommitted, and not missing. */
function withNewNames(
  { exclusions }: Project,
  handoff: Handoff,
  since: ChangesSinceHandoff,
  { renamed = [] }: OpenHandoff,
): CheckedWork {
  const names = new Map(renamed.filter(([, to]) => !exclusions?.(to)));
  const others = (paths: string[]): string[] => paths.filter((it) => !names.has(it));
  return {
    handoff: {
      ...handoff,
      files: handoff.files.map((it) => ({ ...it, path: names.get(it.path) ?? it.path })),
    },
    since: {
      ...since,
      editsGone: others(since.editsGone),
      uncommitted: [...others(since.uncommitted), ...names.values()],
    },
  };
}

/**
 * Says where missing edits are, and takes away the tasks of committed work that have ended, as by a merge. The tasks of
 * edits that are missing stay, as a record of what those were for.
 */
export async function withOpenState(project: Project, work: CheckedWork): Promise<CheckedWork> {
  const { handoff, since } = work;
  if (!since || !isWork(handoff) || handoff.openTasks.length + since.editsGone.length === 0) return work;
  const open = await openHandoffs(project);
  const own = open.find((it) => isOf(handoff, it));
  if (own?.isParked) return { ...work, parkedOn: own.branch ?? undefined };
  if (own?.renamed?.length && own.worktree === project.location.worktree)
    return withNewNames(project, handoff, since, own);
  const stashed = since.editsGone.filter((path) => own?.stashed.includes(path));
  if (stashed.length > 0) return { handoff, since: { ...since, stashed } };
  if (since.uncommitted.length + since.editsGone.length > 0) return work;
  const openTasks = handoff.openTasks.filter(({ text }) => open.some(({ tasks }) => tasks.includes(text)));
  return { handoff: { ...handoff, openTasks }, since };
}
