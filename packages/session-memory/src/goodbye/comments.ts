// Finds the TODO comments that a period of work added and resolved.

import { isDeepStrictEqual } from "node:util";
import { allClientsExclusions } from "@lorepin/clients/internal";
import type { Context, Project } from "@lorepin/core-store";
import { findSourceTodos, type SourceTodo, type WorkingState } from "@lorepin/git-tracker";
import { baselineFor, compareSourceTodos, isCoveredBy } from "@lorepin/git-tracker/internal";
import { branchKey } from "@lorepin/project-state/internal";
import type { WorkPeriod } from "./work-period.ts";

export interface CommentChanges {
  added: SourceTodo[];
  resolved: SourceTodo[];
  now: SourceTodo[];
  /** What the next goodbye compares with. */
  baseline: SourceTodo[];
}

/**
 * Returns a test of whether the period's own work changed a file. That leaves out what was pulled, and what merely
 * differs from the branch that the baseline was taken on.
 */
async function ownChanges(
  { git }: Project,
  { base, commits }: WorkPeriod,
  { changes }: WorkingState,
  isBaselineOwn: boolean,
): Promise<(path: string) => boolean> {
  if (base === null) return () => true;
  const input = commits.map(({ sha }) => `${sha}\n`).join("");
  const names = ["-z", "--name-only", "--no-renames"];
  const [sinceBase, committed] = await Promise.all([
    git(["diff-tree", "-r", ...names, base, "HEAD", "--"]),
    git(["diff-tree", "--stdin", "-r", "--root", "--no-commit-id", ...names], { input }),
  ]);
  const [anyones, own] = [new Set(sinceBase.split("\0")), new Set(committed.split("\0"))];
  const isUncommitted = isCoveredBy(changes.map(({ path }) => path));
  return (path) => own.has(path) || isUncommitted(path) || (isBaselineOwn && !anyones.has(path));
}

export async function commentChanges(
  { warn }: Context,
  project: Project,
  period: WorkPeriod,
  tree: WorkingState,
): Promise<CommentChanges> {
  // Excluded files are scanned too, or their comments would count as resolved. They are left out of the record below.
  const { todos: now, skipped } = await findSourceTodos({ ...project, exclusions: undefined }, warn, tree);
  const key = branchKey(project, period.branch);
  const last = baselineFor(project.store, key);
  const before = last?.todos ?? now;
  if (isDeepStrictEqual(before, now)) return { added: [], resolved: [], now, baseline: now };
  const exclusions = allClientsExclusions(project);
  // These stay in the baseline as they were, for a later goodbye.
  const isDeferred = ({ path }: SourceTodo): boolean =>
    skipped.includes(path) || period.othersFiles.includes(path) || exclusions(path) !== undefined;
  const isOwn = await ownChanges(project, period, tree, last?.branch === key);
  const counts = (todo: SourceTodo): boolean => isOwn(todo.path) && !isDeferred(todo);
  const { added, resolved } = compareSourceTodos(before, now);
  const baseline = [...now.filter((todo) => !isDeferred(todo)), ...before.filter(isDeferred)];
  return { added: added.filter(counts), resolved: resolved.filter(counts), now, baseline };
}
