// Which source TODOs a stretch of work added and resolved.

import { allClientsExclusions } from "@lorepin/clients/internal";
import type { Context, Project } from "@lorepin/core-store";
import { findSourceTodos, type SourceTodo } from "@lorepin/git-tracker";
import { baselineFor, compareSourceTodos } from "@lorepin/git-tracker/internal";
import { branchKey } from "@lorepin/project-state/internal";
import type { Stretch } from "./stretch.ts";

export interface CommentChanges {
  added: SourceTodo[];
  resolved: SourceTodo[];
  now: SourceTodo[];
  /** What the next goodbye compares with. */
  baseline: SourceTodo[];
}

/** The files that differ from the stretch's first commit, and those that its own commits or the working tree changed. */
async function changedFiles(
  { git }: Project,
  base: string,
  { commits }: Stretch,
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
  stretch: Stretch,
): Promise<CommentChanges> {
  // The scan is whole, or an excluded file's comments would count as resolved. They stay out of the record below.
  const { todos: now, skipped } = await findSourceTodos({ ...project, exclusions: undefined }, warn);
  const exclusions = allClientsExclusions(project);
  const key = branchKey(project, stretch.branch);
  const last = baselineFor(project.store, key);
  const before = last?.todos ?? now;
  const changed = stretch.base === null ? undefined : await changedFiles(project, stretch.base, stretch);
  // These stay in the baseline as they were, for a later goodbye.
  const isPutOff = ({ path }: SourceTodo): boolean =>
    skipped.includes(path) || stretch.othersFiles.includes(path) || exclusions(path) !== undefined;
  // Not what was pulled, nor what merely differs from the branch that the baseline was taken on.
  const isOwn = ({ path }: SourceTodo): boolean =>
    !changed || changed.own.has(path) || (last?.branch === key && !changed.any.has(path));
  const counts = (todo: SourceTodo): boolean => isOwn(todo) && !isPutOff(todo);
  const { added, resolved } = compareSourceTodos(before, now);
  const baseline = [...now.filter((todo) => !isPutOff(todo)), ...before.filter(isPutOff)];
  return { added: added.filter(counts), resolved: resolved.filter(counts), now, baseline };
}
