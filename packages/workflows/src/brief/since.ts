// A hand-off checked against the repository as it is now.
import type { Project } from "@lorepin/core-store";
import { type Commit, type Comparison, compareCheckout, tipAt } from "@lorepin/git-tracker";
import { fileStatus, type Handoff, projectFiles, type StoredHandoff } from "@lorepin/session-memory";

export interface Since {
  /** Commits that the conversation did not make, newest first. */
  commits: Commit[];
  /** What those commits changed besides the hand-off's own files: the first of them, and how many there are. */
  otherFiles: string[];
  otherFileCount: number;
  /** Of the hand-off's own files. */
  uncommitted: string[];
  changed: string[];
  editsGone: string[];
  /** By hash, the conversation's commits that HEAD no longer reaches: their new hash, or null if they are gone. */
  rewritten: Record<string, string | null>;
}

/** Tells the conversation's commits from other people's. A rebase or an amend changes a hash, and leaves the subject. */
function sortCommits(
  own: Handoff["commits"],
  { commits, unreachable }: Comparison,
): Pick<Since, "commits" | "rewritten"> {
  const others = new Set(commits);
  const rewritten: Since["rewritten"] = {};
  for (const { sha, subject } of own) {
    const isLost = sha !== undefined && unreachable.includes(sha);
    const copy = commits.findLast((it) => (sha && !isLost ? it.sha.startsWith(sha) : it.subject === subject));
    if (copy) others.delete(copy);
    if (isLost) rewritten[sha] = copy?.sha ?? null;
  }
  return { commits: [...others], rewritten };
}

/** `head` is the checkout's commit, if that is known without asking git. */
export async function checkHandoff(
  project: Project,
  { handoff, checkout }: StoredHandoff,
  head?: string,
): Promise<Since> {
  const files = projectFiles(handoff);
  const base = checkout ? checkout.head : await tipAt(project, handoff.branch, handoff.actedAt);
  const earlier = {
    base,
    commits: handoff.commits.flatMap(({ sha }) => sha ?? []),
    paths: files.map(({ path }) => path),
  };
  const comparison = await compareCheckout(project, earlier, head);
  const { committed, uncommitted, otherPaths, otherPathCount } = comparison;

  const [changed, editsGone]: [string[], string[]] = [[], []];
  for (const file of files) {
    const status = fileStatus(project.location.root, file, checkout ?? { at: handoff.actedAt, files: [] });
    const differs = uncommitted.includes(file.path) || committed.includes(file.path);
    if (status === "edit-gone") editsGone.push(file.path);
    else if (status === "changed" || (status === "touched" && differs)) changed.push(file.path);
  }
  const commits = sortCommits(handoff.commits, comparison);
  return {
    ...commits,
    otherFiles: otherPaths,
    otherFileCount: otherPathCount,
    uncommitted,
    changed,
    editsGone,
  };
}
