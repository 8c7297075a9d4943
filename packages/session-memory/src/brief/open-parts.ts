// Decides what is still open of a hand-off: its edits, its failures and its tasks.
import type { Project } from "@lorepin/core-store";
import { operationInProgress } from "@lorepin/git-tracker/internal";
import { failuresAfter } from "../handoff/failures.ts";
import { type EditedFile, type Handoff, projectFiles } from "../handoff/handoff.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { commandOf, wentThrough } from "./failing.ts";
import type { BranchFate } from "./open-branches.ts";
import { editStatus, type OpenEdits, workKey, worktreeOf } from "./open-edits.ts";
import { isCopy, mentionsAfter, sequelsOf, type TaskMention, tasksLeft } from "./open-tasks.ts";

/** What is still open of some work. */
export interface OpenParts extends OpenEdits {
  /** The commands of the checks that still fail. */
  failing: string[];
  /** What the agent's task list still has to be done. */
  tasks: string[];
}

export const hasOpenParts = ({ uncommitted, stashed, failing, tasks }: OpenParts): boolean =>
  uncommitted.length + stashed.length + failing.length + tasks.length > 0;

/** What git has said, once for all hand-offs. */
export interface GitFacts {
  /** The branch that is checked out here. */
  branch: string | null;
  edits: Map<string, OpenEdits>;
  fateOf(work: StoredHandoff): BranchFate;
}

/** Later conversations are loaded only when a failure or a task has outlasted the cheaper tests. */
export class OpenPartFinder {
  readonly #project: Project;
  readonly #git: GitFacts;
  #later: StoredHandoff[] | undefined;
  #mentions: TaskMention[] | undefined;

  constructor(project: Project, git: GitFacts) {
    this.#project = project;
    this.#git = git;
  }

  /** Call it for hand-offs in the order in which they began, since what is loaded for one serves those after it. */
  find(work: StoredHandoff): OpenParts {
    const edits = this.#git.edits.get(workKey(work)) ?? { uncommitted: [], stashed: [] };
    return { ...edits, failing: this.#failing(work), tasks: this.#tasks(work) };
  }

  #isUncommitted(work: StoredHandoff): boolean {
    return Boolean(this.#git.edits.get(workKey(work))?.uncommitted.length);
  }

  /** The other hand-offs that saw this work's files, oldest first. Uncommitted edits follow a checkout to any branch. */
  #othersOf(work: StoredHandoff): StoredHandoff[] {
    const { branch, startedAt } = work.handoff;
    this.#later ??= new HandoffStore(this.#project.store).endedAfter(startedAt - 1);
    const [key, names] = [workKey(work), [branch, this.#git.fateOf(work).name]];
    const worktree = this.#isUncommitted(work) ? worktreeOf(work) : undefined;
    return this.#later.filter(
      (it) =>
        it.handoff.endedAt >= startedAt &&
        (names.includes(it.handoff.branch) ||
          worktreeOf(it) === worktree ||
          isCopy(work.handoff, it.handoff)) &&
        workKey(it) !== key,
    );
  }

  /** As for the last work, a failure whose edits are no longer uncommitted stands only until other commits follow. */
  #failing(work: StoredHandoff): string[] {
    const { handoff } = work;
    if (handoff.failures.length === 0) return [];
    if (!this.#isUncommitted(work)) {
      const { state, hasMoved } = this.#git.fateOf(work);
      const isInOwnCommits = projectFiles(handoff).every(({ at }) => at <= (handoff.committedAt ?? 0));
      if (state !== "live" || hasMoved || !isInOwnCommits) return [];
    }
    const others = this.#othersOf(work).map((it) => it.handoff);
    return failuresAfter(handoff, others)
      .filter((it) => !wentThrough(this.#project, handoff.branch, it))
      .map(commandOf);
  }

  #tasks(work: StoredHandoff): string[] {
    const { handoff } = work;
    const { edits, fateOf } = this.#git;
    if (handoff.openTasks.length === 0) return [];
    if (!edits.has(workKey(work)) && (fateOf(work).state !== "live" || this.#isThrownAway(work))) return [];
    const { store } = this.#project;
    const others = this.#othersOf(work);
    const isCommitted = (it: Handoff): boolean => {
      const stored = others.find((other) => other.handoff === it) ?? work;
      if (projectFiles(it).length === 0 || edits.has(workKey(stored))) return false;
      return it.committedAt !== undefined || fateOf(stored).hasMoved;
    };
    const sequels = sequelsOf(
      handoff,
      others.map((it) => it.handoff),
    );
    this.#mentions ??= mentionsAfter(store, handoff.startedAt);
    return tasksLeft(store, handoff, { sequels, mentions: this.#mentions, isCommitted });
  }

  /** Whether none of the work's edits is left, although its branch is checked out here. */
  #isThrownAway(work: StoredHandoff): boolean {
    const { location } = this.#project;
    if (this.#git.fateOf(work).name !== this.#git.branch || operationInProgress(location)) return false;
    const marked = projectFiles(work.handoff).filter(({ marks }) => marks.length > 0);
    const isGone = (file: EditedFile): boolean =>
      ["edit-gone", "undone"].includes(editStatus(location.root, { stored: work, file }));
    return marked.length > 0 && marked.every(isGone);
  }
}
