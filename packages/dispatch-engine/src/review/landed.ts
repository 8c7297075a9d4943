// Finds out whether a run's changes have reached the user's work without `apply`, as by a cherry-pick or a squash.

import type { Project } from "@lorepin/core-store";
import { isAgentBranch } from "@lorepin/core-store/internal";
import { branchTrailer } from "../isolation/changes.ts";
import { resolveRevision } from "../isolation/plumbing.ts";
import type { RunChanges } from "../queue/report.ts";
import { mergeInto } from "./merge.ts";
import { openScratch, type ScratchRepository } from "./scratch.ts";
import { snapshot } from "./working-tree.ts";

/** How many of the commits that touch the run's files are tried. Each costs a merge. */
const MAX_COMMITS = 20;
/** A command line is limited in length, and any one of the files is enough to find the commit. */
const MAX_PATHS = 50;

/** A tree holds the changes if merging them in changes nothing. */
async function containsChanges(scratch: ScratchRepository, tree: string): Promise<boolean> {
  const merged = await mergeInto(scratch, tree);
  return "tree" in merged && merged.tree === tree;
}

export async function isInHistory(scratch: ScratchRepository, tips: string[]): Promise<boolean> {
  const { base, branch, files } = scratch.changes;
  const log = (options: string[], paths: string[] = []): Promise<string> =>
    scratch.git(["rev-list", ...options, "--ignore-missing", ...tips, `^${base}`, "--", ...paths]);
  const reverts = await log(["--format=%b", "--grep=This reverts commit"]);
  const trees = async (options: string[], paths?: string[]): Promise<string[]> =>
    [...(await log(["--format=%T", ...options], paths)).matchAll(/^commit (\w+)\n(\w+)$/gm)].flatMap(
      ([, commit, tree = ""]) => (reverts.includes(`This reverts commit ${commit}`) ? [] : tree),
    );
  // A cherry-pick keeps the message, even if its conflicts were resolved by hand.
  if (branch && (await trees([`--grep=^${branchTrailer(branch).trim()}$`])).length > 0) return true;
  const paths = files.slice(0, MAX_PATHS).map(({ path }) => `:(literal)${path}`);
  for (const tree of (await trees(["--reverse"], paths)).slice(0, MAX_COMMITS))
    if (await containsChanges(scratch, tree)) return true;
  return false;
}

/** Looks at the task's branch, and also at the checkout unless that is on an agent's branch or another detached HEAD. */
export async function hasLanded(
  project: Project,
  changes: RunChanges,
  branch: string | null,
): Promise<boolean> {
  // Git prunes the commit some weeks after the user has deleted its branch.
  if (!(await resolveRevision(project.git, `${changes.commit}^{commit}`))) return false;
  using scratch = openScratch(project, changes);
  const here = await project.branch();
  const isOwnWork = here === branch || (here !== null && !isAgentBranch(here));
  const tips = [...(branch === null ? [] : [`refs/heads/${branch}`]), ...(isOwnWork ? ["HEAD"] : [])];
  return (
    (await isInHistory(scratch, tips)) ||
    (isOwnWork && (await containsChanges(scratch, await snapshot(project, scratch))))
  );
}
