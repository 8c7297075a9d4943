// Where a project stands, as plain data.

import { automationNotices } from "@lorepin/automations/internal";
import { callerOf } from "@lorepin/clients/internal";
import { type Context, explain, type Project, type ProjectEvent } from "@lorepin/core-store";
import { currentPause, DAY_MS, listWorktrees, type Pause, trustNotice } from "@lorepin/core-store/internal";
import { type QueueSummary, summarizeQueue } from "@lorepin/dispatch-engine/internal";
import {
  type BranchState,
  type Commit,
  findSourceTodos,
  listBranches,
  listCommits,
  type SourceTodo,
  type WorkingState,
  workingState,
} from "@lorepin/git-tracker";
import { hidePausedSubjects, operationInProgress } from "@lorepin/git-tracker/internal";
import { type RemoteStatus, remoteStatus } from "@lorepin/import-export/internal";
import { openNotebook } from "@lorepin/notes";
import type { BranchText } from "@lorepin/project-state";
import { type Profile, readBranchTexts, readProfile, type Todo, TodoList } from "@lorepin/project-state";
import { HandoffStore } from "@lorepin/session-memory";
import {
  branchThread,
  buildBrief,
  currentGoodbyes,
  FULL_BUDGET,
  type GoodbyeMessage,
  goalAndReport,
  listOpenWork,
  type Narration,
  NO_NARRATION,
  type OpenWork,
  openSessions,
  ownSession,
  withStandingFailures,
} from "@lorepin/session-memory/internal";
import { type LastRuns, lastRuns } from "./last-runs.ts";
import { type SharedStatus, sharedStatus } from "./shared.ts";

const MAX_CHECKED_NOTES = 200;
const CHECK_NOTES_MS = 500;
const SHOWN = {
  usual: { branches: 4, todos: 6, openWork: 4 },
  full: { branches: 30, todos: undefined, openWork: 50 },
};

export interface Recap {
  client: string;
  at: string;
  branch: string | null;
  goal: string | null;
  report: string | null;
  /** The checks that failed when they were last run. */
  failing: string[];
}

export interface OtherSession {
  id: string;
  client: string;
  /** The checkout that it was started in, if that is not this one. */
  root: string | null;
  branch: string | null;
  activeAt: string;
  goal: string | null;
}

export interface ProjectStatus extends Narration {
  project: Profile & { root: string };
  branch: string | null;
  pause: Pause | null;
  focus: BranchText | null;
  notes: BranchText | null;
  recap: Recap | null;
  sharedHandoffs: SharedStatus;
  /** The most recent work that is uncommitted, stashed, failing or has open tasks, and how much there is. */
  openWork: OpenWork[];
  openWorkCount: number;
  goodbyes: GoodbyeMessage[];
  workingTree: WorkingState & { inProgress: string | null };
  branches: BranchState[];
  branchCount: number;
  /** The most urgent open todos of this branch and of the whole project. */
  todos: Todo[];
  todoCounts: { open: number; suggested: number; otherBranches: number };
  /** Only the latest notes are checked, as many as there is time for. */
  noteCounts: { total: number; checked: number; stale: number };
  dispatches: QueueSummary;
  /** Set if the config's agents were trusted, and no longer are. */
  trustNotice: string | null;
  /** What is wrong with the automations and services, or keeps them from running. */
  automationNotices: string[];
  last: LastRuns;
  /** Null if the user has named no remote. */
  remote: RemoteStatus | null;
  otherSessions: OtherSession[];
  /** Set only with `--full`. */
  details: {
    brief: string;
    finishedTodos: Todo[];
    commits: Commit[];
    events: ProjectEvent[];
    sourceTodos: SourceTodo[];
  } | null;
}

async function recapOf(project: Project, branch: string | null): Promise<Recap | null> {
  const thread = branchThread(project, branch);
  if (!thread) return null;
  const handoff = await withStandingFailures(project, thread);
  const failing = handoff.failures.flatMap(({ checks }) => checks.map(({ words }) => words));
  return {
    client: handoff.client,
    at: new Date(handoff.endedAt).toISOString(),
    branch: handoff.branch,
    ...goalAndReport(handoff, 200),
    failing,
  };
}

function otherSessions({ store, env, location }: Project): OtherSession[] {
  const caller = callerOf(env);
  const open = openSessions(store, caller);
  const others = open.filter((session) => session !== ownSession(open, caller));
  return others.map(({ id, client, worktree, activeAt }) => {
    const handoff = new HandoffStore(store).ofSession(id)[0]?.handoff;
    const isElsewhere = worktree !== location.worktree;
    const root =
      (isElsewhere && listWorktrees(location).find((it) => it.worktree === worktree)?.root) || null;
    const [branch, goal] = handoff ? [handoff.branch, goalAndReport(handoff, 200).goal] : [null, null];
    return { id, client, root, branch, activeAt: new Date(activeAt).toISOString(), goal };
  });
}

async function countNotes({ warn }: Context, project: Project): Promise<ProjectStatus["noteCounts"]> {
  const timeLimit = { deadline: Date.now() + CHECK_NOTES_MS };
  const notebook = await openNotebook(project, { onError: (error) => warn(explain(error)), timeLimit });
  const { notes, total } = notebook.notes.latest(MAX_CHECKED_NOTES);
  const checked = (await notebook.check(notes)).filter(
    ({ anchors }) => !anchors.some((it) => it.isUnchecked),
  );
  return { total, checked: checked.length, stale: checked.filter(({ state }) => state !== "current").length };
}

async function detailsOf(
  { warn }: Context,
  project: Project,
  tree: WorkingState,
): Promise<ProjectStatus["details"]> {
  const { git, store, events } = project;
  return {
    brief: (await buildBrief(project, { budget: FULL_BUDGET / 3, handoffOnly: true })).text,
    finishedTodos: new TodoList(store).list({ status: "done", limit: 10 }),
    commits: hidePausedSubjects(project, await listCommits(git, { from: ["HEAD"], limit: 10 })),
    events: events.list({ limit: 15 }),
    sourceTodos: (await findSourceTodos(project, warn, tree)).todos,
  };
}

export async function gatherStatus(context: Context, isFull: boolean): Promise<ProjectStatus> {
  const project = context.project();
  const { git, store, location } = project;
  const shown = SHOWN[isFull ? "full" : "usual"];
  const [tree, { branches, total }] = await Promise.all([
    workingState(git),
    listBranches(git, shown.branches),
  ]);
  const branch = await project.branch();
  const todos = new TodoList(store);
  const here = { status: "open", branch } as const;
  const open = todos.count(here);
  const { notices, isConfigBroken } = await automationNotices(project);
  const openWork = await listOpenWork(project, { limit: shown.openWork });
  return {
    project: { ...readProfile(project), root: location.root },
    branch,
    pause: currentPause(store) ?? null,
    ...readBranchTexts(project, branch),
    recap: await recapOf(project, branch),
    sharedHandoffs: await sharedStatus(project, branch),
    openWork: openWork.work,
    openWorkCount: openWork.total,
    goodbyes: currentGoodbyes(project, branch),
    workingTree: { ...tree, inProgress: operationInProgress(location) ?? null },
    branches,
    branchCount: total,
    todos: todos.list({ ...here, limit: shown.todos }),
    todoCounts: {
      open,
      suggested: todos.count({ ...here, source: "suggested" }),
      otherBranches: todos.count({ status: "open" }) - open,
    },
    noteCounts: await countNotes(context, project),
    dispatches: summarizeQueue(store, {
      since: Date.now() - DAY_MS,
      withUnreviewed: true,
      limit: isFull ? 20 : 3,
    }),
    // If the config is broken, that error is shown in place of the trust notice.
    trustNotice: isConfigBroken ? null : await trustNotice(project),
    automationNotices: notices ?? [],
    last: lastRuns(project),
    remote: await remoteStatus(project),
    otherSessions: otherSessions(project),
    details: isFull ? await detailsOf(context, project, tree) : null,
    ...NO_NARRATION,
  };
}
