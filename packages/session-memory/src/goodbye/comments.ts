// Finds the TODO comments that a period of work added and resolved.

import { allClientsExclusions } from "@lorepin/clients/internal";
import type { Context, Project } from "@lorepin/core-store";
import { findSourceTodos, type SourceTodo } from "@lorepin/git-tracker";
import { baselineFor, compareSourceTodos } from "@lorepin/git-tracker/internal";
import { branchKey } from "@lorepin/project-state/internal";
import type { WorkPeriod } from "./work-period.ts";

export interface CommentChanges {
  added: SourceTodo[];
  resolved: SourceTodo[];
  now: SourceTodo[];
  /** What the next goodbye compares with. */
  baseline: SourceTodo[];
}

/** Returns the files that differ from the period's first commit, and those that its own commits or edits changed. */
async function changedFiles(
  { git }: Project,
  base: string,
  { commits }: WorkPeriod,
): Promise<Record<"any" | "own", Set<string>>> {
  const names = ["-z", "--name-only", "--no-renames"];
  const input = commits.map(({ sha }) => `${sha}\n`).join("");
  const [sinceBase, ...own] = await Promise.all([
    git(["diff", ...names, base, "--"]),
    git(["diff", ...names, "HEAD", "--"]),
    git(["ls-files", "-z", "--others", "--exclude-standard"]),
    git(["diff-tree", "--stdin", "-r", "--root", "--no-commit-id", ...names], { input }),
  ]);
  return { any: new Set(sinceBase.split("\0")), own: new Set(own.join("").split("\0")) };
}

export async function commentChanges(
  { warn }: Context,
  project: Project,
  period: WorkPeriod,
): Promise<CommentChanges> {
  // Excluded files are scanned too, or their comments would count as resolved. They are left out of the record below.
  const { todos: now, skipped } = await findSourceTodos({ ...project, exclusions: undefined }, warn);
  const exclusions = allClientsExclusions(project);
  const key = branchKey(project, period.branch);
  const last = baselineFor(project.store, key);
  const before = last?.todos ?? now;
  const changed = period.base === null ? undefined : await changedFiles(project, period.base, period);
  // These stay in the baseline as they were, for a later goodbye.
  const isDeferred = ({ path }: SourceTodo): boolean =>
    skipped.includes(path) || period.othersFiles.includes(path) || exclusions(path) !== undefined;
  // This leaves out what was pulled, and what merely differs from the branch that the baseline was taken on.
  const isOwn = ({ path }: SourceTodo): boolean =>
    !changed || changed.own.has(path) || (last?.branch === key && !changed.any.has(path));
  const counts = (todo: SourceTodo): boolean => isOwn(todo) && !isDeferred(todo);
  const { added, resolved } = compareSourceTodos(before, now);
  const baseline = [...now.filter((todo) => !isDeferred(todo)), ...before.filter(isDeferred)];
  return { added: added.filter(counts), resolved: resolved.filter(counts), now, baseline };
}
