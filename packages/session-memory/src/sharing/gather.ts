// Chooses what a branch's shared hand-off holds. Whatever is not chosen here stays on the machine.
import { resolve } from "node:path";
import { isAbsoluteShellPath } from "@lorepin/clients/internal";
import type { Exclusions, Project } from "@lorepin/core-store";
import { withoutExcludedComments } from "@lorepin/core-store/internal";
import { listCommits } from "@lorepin/git-tracker";
import { hidePausedSubjects } from "@lorepin/git-tracker/internal";
import { readBranchTexts, type Todo, TodoList } from "@lorepin/project-state";
import { standingFailures } from "../brief/failing.ts";
import { currentGoodbyes } from "../brief/goodbyes.ts";
import { openHandoffs } from "../brief/open-handoffs.ts";
import { checkHandoff, withHashes } from "../brief/since.ts";
import {
  type CheckFailure,
  type CheckRun,
  type Handoff,
  lastWorkTime,
  projectFiles,
} from "../handoff/handoff.ts";
import { continuesEarlierWork } from "../handoff/requests.ts";
import { HandoffStore } from "../sessions/handoffs.ts";
import { sharedFileOf } from "../shared/file.ts";
import type { BranchScope } from "./branch-scope.ts";
import { chooseWork, type SharedWork } from "./choose-work.ts";
import type { PreviousFile } from "./previous.ts";

const MAX_TODOS = 50;
const MAX_COMMITS = 30;

/** What is to be shared. Its texts are still as they were recorded. */
export interface BranchFacts {
  /** Oldest first. `main` is one of them. */
  works: Handoff[];
  main?: Handoff;
  /** The ids of the conversations that those are from. */
  conversations: string[];
  uncommitted: string[];
  /** How many of their files no longer have their edits. */
  goneCount: number;
  /** The subjects of the work's commits, or without any work the branch's. */
  commits: string[];
  /** The subjects of the commits that changed the hand-off's own file. */
  handOvers: string[];
  goodbyes: string[];
  focus?: string;
  todos: Todo[];
  doneTodos: string[];
  /** How many open todos of the whole project are left out. */
  projectTodoCount: number;
  /** Whether there is work since the previous file was shared, and whether that file's goal is still the branch's. */
  hasNewerWork: boolean;
  keepsGoal: boolean;
}

const isInProject = ({ checks }: CheckRun): boolean => !checks.some(({ dir }) => isAbsoluteShellPath(dir));

/** A check's output may quote a file that it names. */
function withoutExcludedOutput(failure: CheckFailure, root: string, exclusions: Exclusions): CheckFailure {
  const words = [failure.excerpt, ...failure.checks.map(({ words }) => words)]
    .join(" ")
    .split(/[\s:(),'"`]+/);
  const folders = [root, ...failure.checks.map(({ dir }) => resolve(root, dir))];
  const isNamed = words.some((word) => folders.some((folder) => exclusions(resolve(folder, word))));
  return isNamed ? { ...failure, excerpt: "" } : failure;
}

/** Leaves out what has been settled, stashed or undone since, and what lies outside the repository or is kept from agents. */
async function asItStands(
  project: Project,
  { handoff, checkout, conversations }: SharedWork,
  { exclusions, isShareable }: BranchScope,
): Promise<{ handoff: Handoff; uncommitted: string[]; gone: string[] }> {
  const { store, location } = project;
  const { branch, startedAt } = handoff;
  const since = await checkHandoff(project, { handoff, checkout });
  const others = new HandoffStore(store)
    .endedAfter(startedAt)
    .map((it) => it.handoff)
    .filter((it) => it.branch === branch && !conversations.includes(it.sessionId));
  const failures = await standingFailures(project, { owners: [handoff], others, branch }, () => since);
  const left = (await openHandoffs(project)).flatMap(({ tasks }) => tasks);
  const isSettled = since.uncommitted.length + since.editsGone.length === 0;
  const openTasks = handoff.openTasks.filter(({ text }) => !isSettled || left.includes(text));
  const gone = [...since.editsGone, ...since.undone];
  const files = projectFiles(handoff).filter(
    ({ path, deleted }) => isShareable(path, deleted) && !gone.includes(path),
  );
  const dropped = since.rewritten.filter(({ now }) => now === null).map(({ subject }) => subject);
  const commits = withHashes(project, handoff).filter(
    ({ subject }) => !dropped.includes(subject) && !since.missing.includes(subject),
  );
  const shown = failures
    .filter(isInProject)
    .map((it) => withoutExcludedOutput(it, location.root, exclusions));
  const passes = handoff.passes.filter(isInProject);
  return {
    handoff: { ...handoff, files, commits, openTasks, failures: shown, passes },
    gone: since.editsGone,
    uncommitted: since.uncommitted.filter((path) => files.some((it) => it.path === path)),
  };
}

/** The commits that neither a trunk nor the branch's parent has, oldest first. */
async function branchCommits(project: Project, { isTrunk, trunks, base }: BranchScope): Promise<string[]> {
  const not = [...trunks, ...(base ? [base] : [])];
  if (isTrunk || not.length === 0) return [];
  const commits = await listCommits(project.git, { from: ["HEAD"], not, limit: MAX_COMMITS });
  return hidePausedSubjects(project, commits)
    .map(({ subject }) => subject)
    .reverse();
}

/** A suggestion may come from any conversation, so it is shared only if a goodbye named it or the user has accepted it. */
function todoFacts(
  { store, events }: Project,
  { branch, wasCheckedOut, exclusions }: BranchScope,
): Pick<BranchFacts, "todos" | "doneTodos" | "projectTodoCount"> {
  const stated = events
    .list({ branch, types: ["goodbye"], limit: MAX_TODOS })
    .flatMap(({ data }) => data.next?.split(" ") ?? []);
  const all = new TodoList(store)
    .list({ branch })
    .filter(({ id, source }) => source === "manual" || stated.includes(id));
  const open = all.filter(({ finishedAt }) => !finishedAt);
  const own = open.filter((it) => it.branch === branch || wasCheckedOut(Date.parse(it.createdAt)));
  return {
    todos: own.filter(({ text }) => withoutExcludedComments(text, exclusions) === text).slice(0, MAX_TODOS),
    doneTodos: all.flatMap(({ text, finishedAt }) => (finishedAt ? text : [])),
    projectTodoCount: open.length - own.length,
  };
}

export async function gatherBranch(
  project: Project,
  scope: BranchScope,
  previous?: PreviousFile,
): Promise<BranchFacts> {
  const { branch } = scope;
  const after = previous?.at ?? 0;
  const chosen = await chooseWork(project, scope, after);
  const checked = [];
  for (const work of chosen) checked.push(await asItStands(project, work, scope));
  const works = checked.map(({ handoff }) => handoff);
  const newer = works.filter((it) => lastWorkTime(it) > after);
  const focus = readBranchTexts(project, branch).focus;
  const todos = todoFacts(project, scope);
  const handOvers = await listCommits(project.git, {
    from: ["HEAD"],
    paths: [sharedFileOf(branch)],
    limit: 50,
  });
  return {
    works,
    main: works[chosen.findIndex(({ isMain }) => isMain)],
    conversations: chosen.flatMap(({ conversations }) => conversations),
    uncommitted: [...new Set(checked.flatMap(({ uncommitted }) => uncommitted))],
    goneCount: new Set(checked.flatMap(({ gone }) => gone)).size,
    commits:
      works.length > 0 || previous
        ? works.flatMap(({ commits }) => commits.map(({ subject }) => subject))
        : await branchCommits(project, scope),
    handOvers: handOvers.map(({ subject }) => subject),
    goodbyes: currentGoodbyes(project, branch).flatMap((it) =>
      scope.isOwn(it.branch, it.at) && it.at > after ? it.message : [],
    ),
    focus: focus && Date.parse(focus.at) > after ? focus.text : undefined,
    ...todos,
    doneTodos: [...todos.doneTodos, ...chosen.flatMap(({ doneTasks }) => doneTasks)],
    hasNewerWork: newer.length > 0,
    keepsGoal: previous !== undefined && (!scope.isTrunk || newer.every(continuesEarlierWork)),
  };
}
