// Finds the commits that hold a hand-off's edits, by their lines, and so tells where its work has gone.
import type { Project } from "@lorepin/core-store";
import { type CommitLines, committedLines, operationInProgress } from "@lorepin/git-tracker/internal";
import { type EditedFile, projectFiles } from "../handoff/handoff.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import {
  addsEdit,
  addsMarks,
  type Edit,
  earliestOf,
  isGone,
  isInOwnCommits,
  isSinceStart,
  pathspecOf,
} from "./edits.ts";
import type { Branches } from "./open-branches.ts";

/** This many of a hand-off's latest edits stand for all of them. */
const LATEST_EDITS = 5;
const MAX_SIDE_COMMITS = 200;

/** What has become of work that has left its own branch. "Parked" work was committed on another one. */
export type WorkMove = { kind: "merged" | "discarded" } | { kind: "parked"; branch: string; sha: string };

const markedEdits = (stored: StoredHandoff): Edit[] =>
  projectFiles(stored.handoff).flatMap((file) => (file.marks.length > 0 ? { stored, file } : []));

const latestEdits = (work: StoredHandoff): Edit[] => markedEdits(work).slice(-LATEST_EDITS);

/** The first commit that adds an edit. `commits` are newest first. */
const commitAdding = (commits: CommitLines[], { stored, file }: Edit): CommitLines | undefined =>
  commits.findLast((it) => isSinceStart(it, stored) && addsEdit(it.changes, file));

const removesEdit = ({ changes }: CommitLines, { path, marks }: EditedFile): boolean =>
  changes.some((it) => it.path === path && addsMarks({ added: it.removed, removed: it.added }, marks));

export class WorkTracer {
  readonly #project: Project;
  readonly #branches: Branches;
  #onTrunks: CommitLines[] = [];
  #elsewhere: CommitLines[] = [];

  constructor(project: Project, branches: Branches) {
    this.#project = project;
    this.#branches = branches;
  }

  /** Whether another branch has a commit that is newer than the work. It starts no git. */
  mayBeElsewhere(work: StoredHandoff): boolean {
    const { name } = this.#branches.fateOf(work);
    return this.#branches.tips.some((tip) => tip.name !== name && isSinceStart(tip, work));
  }

  /** Whether the edits may have been committed on another branch instead of their own. */
  seemsParked(work: StoredHandoff): boolean {
    return this.mayBeElsewhere(work) && this.#branchLacks(work);
  }

  /** Returns the moves of work on live branches. It takes at most three calls of git, however much work there is. */
  async trace(all: StoredHandoff[]): Promise<Map<StoredHandoff, WorkMove>> {
    const { git } = this.#project;
    const works = all.filter((it) => markedEdits(it).length > 0 && !this.#isPlainlyOnTrunk(it));
    if (works.length === 0) return new Map();
    const edits = works.flatMap((it) => this.#withLastOfBranch(it)).flatMap(latestEdits);
    const query = { since: earliestOf(edits), paths: pathspecOf(edits) };
    const sideHashes = this.#sideCommits(
      works.filter((it) => this.#isOnTrunk(it) && !isInOwnCommits(it.handoff)),
    );
    const [onTrunks, elsewhere, onSideBranches] = await Promise.all([
      committedLines(git, { ...query, among: "trunks" }),
      committedLines(git, { ...query, among: "other branches" }),
      committedLines(git, { ...query, among: sideHashes }),
    ]);
    [this.#onTrunks, this.#elsewhere] = [onTrunks, elsewhere];
    const moves = new Map<StoredHandoff, WorkMove>();
    for (const work of works) {
      const move = this.#isMerged(work, onSideBranches) ? { kind: "merged" as const } : this.#otherMove(work);
      if (move) moves.set(work, move);
    }
    return moves;
  }

  #isOnTrunk(work: StoredHandoff): boolean {
    return Boolean(this.#branches.fateOf(work).tip?.isTrunk);
  }

  #isPlainlyOnTrunk(work: StoredHandoff): boolean {
    const isHere = this.#branches.fateOf(work).name === this.#branches.current;
    return isHere && this.#isOnTrunk(work) && isInOwnCommits(work.handoff) && !this.#isGoneHere(work);
  }

  #isGoneHere(work: StoredHandoff): boolean {
    const edits = markedEdits(work);
    return edits.length > 0 && edits.every((it) => isGone(this.#project.location.root, it));
  }

  /** The files tell if the branch is checked out here. Any other lacks the edits if it has had no commit since. */
  #branchLacks(work: StoredHandoff): boolean {
    const { name, hasMoved } = this.#branches.fateOf(work);
    if (name !== this.#branches.current) return !hasMoved && work.handoff.commits.length === 0;
    return !operationInProgress(this.#project.location) && this.#isGoneHere(work);
  }

  /** Later work on a side branch may have rewritten all of this work's lines before both were squashed. */
  #withLastOfBranch(work: StoredHandoff): StoredHandoff[] {
    const { name } = this.#branches.fateOf(work);
    if (name === null || this.#isOnTrunk(work)) return [work];
    const query = { branch: name, isWork: true, after: work.handoff.endedAt, limit: 1 };
    return [work, ...new HandoffStore(this.#project.store).list(query)];
  }

  /** The hashes of the commits that were made on side branches since some work, on branches that are deleted too. */
  #sideCommits(works: StoredHandoff[]): string[] {
    if (works.length === 0) return [];
    const trunks = this.#branches.tips.filter((it) => it.isTrunk).map((it) => it.name);
    const since = earliestOf(works.flatMap(latestEdits));
    return this.#project.events
      .list({ source: "git", types: ["commit"], since, limit: MAX_SIDE_COMMITS })
      .flatMap(({ branch, data }) => (branch && !trunks.includes(branch) && data.sha) || []);
  }

  /** The latest of the work's edits that any commit holds. A later one may be in a file that git ignores. */
  #lastCommitted(work: StoredHandoff): Edit | undefined {
    return latestEdits(work).findLast((it) => commitAdding([...this.#onTrunks, ...this.#elsewhere], it));
  }

  /** Whether a side branch and a trunk both add the edits. The older ones may be from before the branch was cut. */
  #isSquashed(work: StoredHandoff): boolean {
    const last = this.#lastCommitted(work);
    const isInBoth = last && commitAdding(this.#onTrunks, last) && commitAdding(this.#elsewhere, last);
    return Boolean(isInBoth) && this.#isMostlyInTrunk(work);
  }

  /** Lines that were rewritten on the side branch cannot be in a squash of it. */
  #isMostlyInTrunk(work: StoredHandoff): boolean {
    const edits = latestEdits(work);
    const isRewritten = ({ file }: Edit): boolean =>
      this.#elsewhere.some((it) => isSinceStart(it, work) && removesEdit(it, file));
    return (
      edits.filter((it) => commitAdding(this.#onTrunks, it) || isRewritten(it)).length * 2 >= edits.length
    );
  }

  /** Work that was done on a trunk counts as merged only if it came back there by way of a side branch. */
  #isMerged(work: StoredHandoff, onSideBranches: CommitLines[]): boolean {
    if (!this.#isOnTrunk(work))
      return this.#isMostlyInTrunk(work) && this.#withLastOfBranch(work).some((it) => this.#isSquashed(it));
    const last = this.#lastCommitted(work);
    const [aside, onTrunk] = [onSideBranches, this.#onTrunks].map((it) => last && commitAdding(it, last));
    return Boolean(aside && onTrunk && aside.at <= onTrunk.at) && !isInOwnCommits(work.handoff);
  }

  #otherMove(work: StoredHandoff): WorkMove | undefined {
    const commits = [...this.#elsewhere, ...this.#onTrunks].filter((it) => isSinceStart(it, work));
    const last = this.#lastCommitted(work);
    const lacks = this.#branchLacks(work);
    if (!last) {
      // A commit that removes the file may have renamed it, and the edits with it.
      const removed = commits.flatMap(({ changes }) => changes.filter(({ kind }) => kind === "deleted"));
      const mayBeRenamed = latestEdits(work).some(({ file }) => removed.some((it) => it.path === file.path));
      return lacks && this.#isGoneHere(work) && !mayBeRenamed ? { kind: "discarded" } : undefined;
    }
    if (lacks && commits.some((it) => it.isRevert && removesEdit(it, last.file)))
      return { kind: "discarded" };
    const onTrunk = commitAdding(this.#onTrunks, last);
    const commit = onTrunk ?? commitAdding(this.#elsewhere, last);
    const isAway = this.#isOnTrunk(work) ? !onTrunk : lacks;
    if (!commit || !isAway || commit.branch === this.#branches.fateOf(work).name) return undefined;
    return { kind: "parked", branch: commit.branch, sha: commit.sha };
  }
}
