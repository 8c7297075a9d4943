// Brings a hand-off that is told in full into line with the list of open work.
import type { Project } from "@lorepin/core-store";
import { type Handoff, isWork } from "../handoff/handoff.ts";
import { isOf, openHandoffs } from "./open-handoffs.ts";
import type { ChangesSinceHandoff } from "./since.ts";

/** A hand-off with the failures that still stand, and what has changed since, if git could tell. */
export interface CheckedWork {
  handoff: Handoff;
  since: ChangesSinceHandoff | null;
  /** The other branch on which its edits have been committed. */
  parkedOn?: string;
}

/**
 * Says where missing edits are, and takes away the tasks of committed work that have ended, as by a merge. The tasks of
 * edits that are missing stay, as a record of what those were for.
 */
export async function withOpenState(project: Project, work: CheckedWork): Promise<CheckedWork> {
  const { handoff, since } = work;
  if (!since || !isWork(handoff) || handoff.openTasks.length + since.editsGone.length === 0) return work;
  const open = await openHandoffs(project);
  const parkedOn = open.find((it) => it.isParked && isOf(handoff, it))?.branch ?? undefined;
  if (since.uncommitted.length + since.editsGone.length > 0) return { ...work, parkedOn };
  const openTasks = handoff.openTasks.filter(({ text }) => open.some(({ tasks }) => tasks.includes(text)));
  return { handoff: { ...handoff, openTasks }, since, parkedOn };
}
