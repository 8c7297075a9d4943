// The checkouts that the page can show: each project's main one, and its worktrees.

import type { ApiOutputs } from "../../src/offered.ts";

export interface Checkout {
  root: string;
  /** No two checkouts have the same one. */
  label: string;
}

type Entry = { root: string; project: string; isMain: boolean };

const partsOf = (root: string): string[] => root.split(/[\\/]/);

/** Names a checkout by its project and the last `depth` folders of its path. A worktree shows at least one. */
function labelOf({ root, project, isMain }: Entry, depth: number): string {
  if (isMain && depth === 0) return project;
  const folders = partsOf(root).slice(-Math.max(depth, 1)).join("/");
  return isMain ? `${project} (${folders})` : `${folders} (${project})`;
}

/** Each label has as much of the path as it takes to tell it from the others. */
export function checkoutsOf(projects: ApiOutputs["projects"]): Checkout[] {
  const entries = projects
    .filter(({ missing }) => !missing)
    .flatMap(({ name: project, root, glance }): Entry[] => [
      { root, project, isMain: true },
      ...(glance?.worktrees ?? []).map((it) => ({ root: it.root, project, isMain: false })),
    ]);
  return entries.map((entry) => {
    const isShared = (depth: number): boolean =>
      entries.some((other) => other !== entry && labelOf(other, depth) === labelOf(entry, depth));
    let depth = 0;
    while (depth < partsOf(entry.root).length && isShared(depth)) depth++;
    return { root: entry.root, label: labelOf(entry, depth) };
  });
}

/** A checkout that is not listed, as after it was removed, is named by its folder. */
export const findCheckout = (checkouts: Checkout[], root: string): Checkout =>
  checkouts.find((it) => it.root === root) ?? { root, label: partsOf(root).slice(-2).join("/") };
