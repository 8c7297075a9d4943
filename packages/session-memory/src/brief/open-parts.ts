// Decides what is still open of a hand-off: its edits, its failures and its tasks.
import type { Project } from "@lorepin/core-store";
import { pathsChangedSince } from "@lorepin/git-tracker/internal";
import { failuresAfter } from "../handoff/failures.ts";
import { type CheckFailure, type Handoff, projectFiles } from "../handoff/handoff.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { isInOwnCommits, workKey, worktreeOf } from "./edits.ts";
import { commandOf, mayAffect, namesFile, wentThrough } from "./failing.ts";
import type { Branches } from "./open-branches.ts";
import { type WorkMove, WorkTracer } from "./open-commits.ts";
import type { OpenEdits, WorkEdits } from "./open-edits.ts";
import { uncommittedOn } from "./open-elsewhere.ts";
import { mentionsAfter, type TaskMention, tasksLeft } from "./open-tasks.ts";
import { isCopy, sequelsOf } from "./same-work.ts";
import { withHashes } from "./since.ts";

/** What is still open of some work. */
export interface OpenParts extends OpenEdits {
  /** The commands of the checks that still fail. */
  failing: string[];
  /** Checks that failed when they last ran, at an ISO 8601 time. Commits have come since, which may have fixed them. */
  failedBefore: { command: string; at: string }[];
  /** What the agent's task list still has to be done. */
  tasks: string[];
  /** The user's other machines that had its edits uncommitted or stashed when they last synced. */
  machines: string[];
}

export const hasOpenParts = ({
  uncommitted,
  stashed,
  failing,
  failedBefore,
  tasks,
  machines,
}: OpenParts): boolean =>
  [uncommitted, stashed, failing, failedBefore, tasks, machines].some((it) => it.length > 0);

export interface JudgedWork extends StoredHandoff {
  parts: OpenParts;
  /** The branch that has the work today. */
  branch: string | null;
  isParked?: boolean;
  renamed?: WorkEdits["renamed"];
  /** If it is finished, later commits showed that. To find it again would take git at every change of a ref. */
  isSettled: boolean;
}

/** What conversations and commit subjects have left of some work, wherever its edits are. */
interface Leftovers {
  failures: CheckFailure[];
  tasks: string[];
}

const NO_EDITS: OpenEdits = { uncommitted: [], stashed: [] };
const NOTHING: OpenParts = { ...NO_EDITS, failing: [], failedBefore: [], tasks: [], machines: [] };

/** Later conversations are loaded, and git is started, only for a failure or a task that outlasts the cheaper tests. */
export class OpenPartFinder {
  readonly #project: Project;
  readonly #branches: Branches;
  readonly #edits: Map<string, WorkEdits>;
  #moves = new Map<StoredHandoff, WorkMove>();
  #later: StoredHandoff[] | undefined;
  #mentions: TaskMention[] | undefined;

  constructor(project: Project, branches: Branches, edits: Map<string, WorkEdits>) {
    this.#project = project;
    this.#branches = branches;
    this.#edits = edits;
  }

  /** Pass hand-offs in the order in which they began, since what is loaded for one serves those after it. */
  async judge(works: StoredHandoff[]): Promise<JudgedWork[]> {
    const tracer = new WorkTracer(this.#project, this.#branches);
    const found = works.map((work) => {
      const left = this.#leftovers(work, tracer.mayBeElsewhere(work));
      const mayFail = left.failures.length > 0 && (isInOwnCommits(work.handoff) || tracer.seemsParked(work));
      const isTraced = !this.#edits.has(workKey(work)) && (left.tasks.length > 0 || mayFail);
      return { work, stashed: this.#stashed(work), left, isTraced };
    });
    this.#moves = await tracer.trace(found.filter((it) => it.isTraced).map((it) => it.work));
    return Promise.all(
      found.map(({ work, stashed, left, isTraced }) => {
        const move = this.#moves.get(work);
        if (move && move.kind !== "parked") {
          const parts = {
            ...NOTHING,
            machines: move.kind === "merged" ? [] : uncommittedOn(this.#project, work),
          };
          return { ...work, branch: this.#branchOf(work), parts, isSettled: move.kind === "merged" };
        }
        return this.#judgeOne(
          work,
          stashed,
          isTraced ? this.#leftovers(work, Boolean(move)) : left,
          isTraced,
        );
      }),
    );
  }

  async #judgeOne(
    work: StoredHandoff,
    stashed: string[],
    { failures, tasks }: Leftovers,
    isTraced: boolean,
  ): Promise<JudgedWork> {
    const isParked = this.#moves.has(work);
    const changed = failures.length > 0 ? await this.#pathsChangedAfter(work) : undefined;
    const own = new Set(projectFiles(work.handoff).map(({ path }) => path));
    const left = failures.filter((it) => changed?.every((path) => !own.has(path) && !namesFile(it, path)));
    // The commit that parked the work may hold more than the files that failed.
    const unsure = left.filter((it) => isParked || changed?.some((path) => mayAffect(it, path)));
    const parts: OpenParts = {
      uncommitted: this.#editsOf(work).uncommitted,
      stashed,
      failing: left.filter((it) => !unsure.includes(it)).map(commandOf),
      failedBefore: unsure.map((it) => ({ command: commandOf(it), at: new Date(it.at).toISOString() })),
      tasks,
      machines: uncommittedOn(this.#project, work),
    };
    const { renamed } = this.#editsOf(work);
    return { ...work, branch: this.#branchOf(work), parts, isParked, renamed, isSettled: isTraced };
  }

  #editsOf(work: StoredHandoff): WorkEdits {
    return this.#edits.get(workKey(work)) ?? NO_EDITS;
  }

  #branchOf(work: StoredHandoff): string | null {
    const move = this.#moves.get(work);
    return move?.kind === "parked" ? move.branch : this.#branches.fateOf(work).name;
  }

  /** The other hand-offs that saw this work's files, oldest first. Uncommitted edits follow a checkout to any branch. */
  #othersOf(work: StoredHandoff): StoredHandoff[] {
    const { branch, startedAt } = work.handoff;
    this.#later ??= new HandoffStore(this.#project.store).endedAfter(startedAt - 1);
    const [key, names] = [workKey(work), [branch, this.#branchOf(work)]];
    const worktree = this.#editsOf(work).uncommitted.length > 0 ? worktreeOf(work) : undefined;
    return this.#later.filter(
      (it) =>
        it.handoff.endedAt >= startedAt &&
        (names.includes(it.handoff.branch) ||
          worktreeOf(it) === worktree ||
          isCopy(work.handoff, it.handoff)) &&
        workKey(it) !== key,
    );
  }

  /** A sequel that edited a file without the stashed lines has done that work again. */
  #stashed(work: StoredHandoff): string[] {
    const { stashed } = this.#editsOf(work);
    if (stashed.length === 0) return [];
    const others = this.#othersOf(work).map((it) => it.handoff);
    const sequels = sequelsOf(work.handoff, others).filter((it) => !isCopy(work.handoff, it));
    return stashed.filter((path) => !sequels.flatMap(projectFiles).some((it) => it.path === path));
  }

  /** Work that `mayBeParked` does not count as committed just because its branch has moved on. */
  #leftovers(work: StoredHandoff, mayBeParked: boolean): Leftovers {
    const { handoff } = work;
    const isLive = this.#edits.has(workKey(work)) || this.#branches.fateOf(work).state === "live";
    if (!isLive || handoff.failures.length + handoff.openTasks.length === 0)
      return { failures: [], tasks: [] };
    const stored = this.#othersOf(work);
    const others = stored.map((it) => it.handoff);
    const failures = failuresAfter(handoff, others).filter(
      (it) => !wentThrough(this.#project, handoff.branch, it),
    );
    if (handoff.openTasks.length === 0) return { failures, tasks: [] };

    const { store } = this.#project;
    const isCommitted = (it: Handoff): boolean => {
      const own = stored[others.indexOf(it)] ?? work;
      if (projectFiles(it).length === 0 || this.#edits.has(workKey(own))) return false;
      if (own === work && mayBeParked) return isInOwnCommits(it);
      return it.committedAt !== undefined || this.#branches.fateOf(own).hasMoved;
    };
    this.#mentions ??= mentionsAfter(store, handoff.startedAt);
    const evidence = { others, sequels: sequelsOf(handoff, others), mentions: this.#mentions, isCommitted };
    return { failures, tasks: tasksLeft(store, handoff, evidence) };
  }

  /**
   * The files that commits have changed since the work failed. It is `undefined` where the failure ends whatever they
   * are: the edits are stashed or gone, or the user has committed them, and may have fixed them first.
   */
  async #pathsChangedAfter(work: StoredHandoff): Promise<string[] | undefined> {
    const { handoff, checkout } = work;
    if (this.#editsOf(work).uncommitted.length > 0) return [];
    const { git } = this.#project;
    const move = this.#moves.get(work);
    if (move?.kind === "parked") {
      const tip = this.#branches.tips.find(({ name }) => name === move.branch);
      return tip && (tip.sha === move.sha ? [] : pathsChangedSince(git, move.sha, tip.sha));
    }
    const { state, tip, hasMoved } = this.#branches.fateOf(work);
    if (state !== "live" || !isInOwnCommits(handoff)) return undefined;
    if (!hasMoved) return [];
    if (!tip || handoff.committedAt === undefined) return undefined;
    const base = withHashes(this.#project, handoff).at(-1)?.sha ?? checkout?.head;
    return base ? pathsChangedSince(git, base, tip.sha) : undefined;
  }
}
