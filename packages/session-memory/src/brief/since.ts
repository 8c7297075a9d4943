// Checks a hand-off against the repository as it is now.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "@lorepin/core-store";
import type { Commit } from "@lorepin/git-tracker";
import {
  type CheckoutComparison,
  compareCheckout,
  operationInProgress,
  tipAt,
} from "@lorepin/git-tracker/internal";
import { type EditedFile, type Handoff, projectFiles } from "../handoff/handoff.ts";
import { type EditedFileStatus, fileStatus } from "../sessions/checkout-state.ts";
import type { StoredHandoff } from "../sessions/handoffs.ts";

export interface ChangesSinceHandoff {
  /** Commits that the conversation did not make, newest first. */
  commits: Commit[];
  /** The first of the files that those commits changed besides the hand-off's own, and how many there are in all. */
  otherFiles: string[];
  otherFileCount: number;
  /** These three lists hold only files that the hand-off edited. */
  uncommitted: string[];
  changed: string[];
  editsGone: string[];
  /** Those of `editsGone` that a stash holds. */
  stashed?: string[];
  /** Edits that the conversation took back itself. */
  undone: string[];
  /** The conversation's commits that HEAD no longer reaches, with their new hash, or null if they are gone. */
  rewritten: { subject: string; now: string | null }[];
  /** The subjects of those that git does not have at all. */
  missing: string[];
  /** The hashes of its commits, those that printed none too. */
  hashes: { subject: string; sha: string }[];
}

/** A forge adds the number of the pull request to the subject of a commit that it squashes. */
const withoutPullRequest = (subject: string): string => subject.replace(/ \(#\d+\)$/, "");

/** Tells the conversation's commits from other people's. A rebase or an amend changes a hash, and leaves the subject. */
function sortCommits(
  own: Handoff["commits"],
  { commits, unreachable }: CheckoutComparison,
): Pick<ChangesSinceHandoff, "commits" | "rewritten"> {
  const others = new Set(commits);
  const rewritten = own.flatMap(({ sha, subject }) => {
    const isLost = sha !== undefined && unreachable.includes(sha);
    const copy = commits.findLast((it) =>
      sha && !isLost
        ? it.sha.startsWith(sha)
        : withoutPullRequest(it.subject) === withoutPullRequest(subject),
    );
    if (copy) others.delete(copy);
    return isLost ? [{ subject, now: copy?.sha ?? null }] : [];
  });
  return { commits: [...others], rewritten };
}

/** Adds the hashes of commits made with `--quiet`, which only the reflog has. */
export function withHashes({ events }: Project, { commits, startedAt, branch }: Handoff): Handoff["commits"] {
  const own = commits.filter(({ repository }) => repository === undefined);
  const logged = own.some(({ sha }) => !sha)
    ? events.list({ branch, source: "git", types: ["commit", "amend"], since: startedAt, limit: 200 })
    : [];
  return own.map((it) => ({
    ...it,
    sha: it.sha ?? logged.findLast(({ message }) => message === it.subject)?.data.sha,
  }));
}

const exists = (root: string, { path }: EditedFile): boolean => existsSync(join(root, path));

/** Whether a commit between an edit and the end of the work may hold that edit. */
function mayBeCommitted(
  { events }: Project,
  { branch, committedAt = 0, workedAt = 0 }: Handoff,
  { at }: EditedFile,
): boolean {
  if (committedAt >= at) return true;
  const since = at - 1000;
  return events
    .list({ branch, source: "git", types: ["commit", "amend", "merge"], since, limit: 200 })
    .some((it) => Date.parse(it.at) <= workedAt);
}

/** `head` is the checkout's commit, if that is known without asking git. */
export async function checkHandoff(
  project: Project,
  { handoff, checkout }: Pick<StoredHandoff, "handoff" | "checkout">,
  head?: string,
): Promise<ChangesSinceHandoff> {
  const { root } = project.location;
  const files = projectFiles(handoff);
  const own = withHashes(project, handoff);
  const base = checkout
    ? checkout.head
    : await tipAt(project, handoff.branch, handoff.workedAt ?? handoff.startedAt);
  const earlier = {
    base,
    commits: own.flatMap(({ sha }) => sha ?? []),
    paths: files.map(({ path }) => path),
  };
  const comparison = await compareCheckout(project, earlier, head);
  const { committed, uncommitted, otherPaths, otherPathCount } = comparison;
  const differs = ({ path }: EditedFile): boolean => uncommitted.includes(path) || committed.includes(path);
  const state = checkout ?? { at: handoff.actedAt, files: [] };
  const seen = new Map(files.map((file) => [file, fileStatus(root, file, state)]));
  const hasLostEdits = files.some(
    (file) => seen.get(file) === "edit-gone" && !differs(file) && exists(root, file),
  );
  const isAllGone = files.every((file) => file.marks.length === 0 || seen.get(file) === "edit-gone");
  const statusOf = (file: EditedFile): EditedFileStatus => {
    const status = seen.get(file) as EditedFileStatus;
    if (file.isReverted && !differs(file) && exists(root, file)) return "undone";
    // Marked lines that someone rewrote are missing too, although nothing was taken back.
    if (status === "undone")
      return differs(file) || (file.mayBeRewritten && own.length > 0) ? "as-left" : status;
    // A newer file that is committed may hold nothing but this edit, if the work left it uncommitted.
    const mayBeOwn = !uncommitted.includes(file.path) && file.at > (handoff.committedAt ?? 0);
    if (status === "touched" && mayBeOwn && !hasLostEdits) return status;
    // Lines that are missing from a file with other changes were only reworked, unless the whole work is missing.
    const isLost = status === "edit-gone" && (isAllGone || !exists(root, file));
    if (differs(file)) return status === "as-left" || isLost ? status : "changed";
    // Marks can miss a loss, as when an edit only removed lines. Where others were lost, git's word is enough.
    const isAsLeft = status === "as-left" && state.files.some(({ path }) => path === file.path);
    return hasLostEdits && !isAsLeft && !mayBeCommitted(project, handoff, file) ? "edit-gone" : status;
  };
  const groups = Map.groupBy(files, statusOf);
  const pathsOf = (status: EditedFileStatus): string[] => groups.get(status)?.map(({ path }) => path) ?? [];
  const { commits, rewritten } = sortCommits(own, comparison);
  const missing = own
    .filter(({ sha = "" }) => comparison.missing.includes(sha))
    .map(({ subject }) => subject);
  const paths = {
    hashes: own.flatMap(({ subject, sha }) => (sha ? { subject, sha } : [])),
    uncommitted,
    changed: pathsOf("changed"),
    editsGone: pathsOf("edit-gone"),
    undone: pathsOf("undone"),
  };
  // Half way through a rebase, HEAD's history is neither the old one nor the new.
  if (operationInProgress(project.location) === "rebase")
    return { ...paths, missing, commits: [], rewritten: [], otherFiles: [], otherFileCount: 0 };
  return { ...paths, missing, commits, rewritten, otherFiles: otherPaths, otherFileCount: otherPathCount };
}
