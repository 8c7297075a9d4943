// Chooses what a branch's shared hand-off holds. Whatever is not chosen here stays on the machine.
import { resolve } from "node:path";
import { allClientsExclusions, isAbsoluteShellPath } from "@lorepin/clients/internal";
import type { Exclusions, Project } from "@lorepin/core-store";
import { listFiles, withoutExcludedComments } from "@lorepin/core-store/internal";
import { readBranchTexts, type Todo, TodoList } from "@lorepin/project-state";
import { standingFailures } from "../brief/failing.ts";
import { currentGoodbyes } from "../brief/goodbyes.ts";
import { type WorkScope, workScopes } from "../brief/lineage.ts";
import { withOpenState } from "../brief/open-state.ts";
import { checkHandoff, withHashes } from "../brief/since.ts";
import { type CheckFailure, type CheckRun, type Handoff, projectFiles } from "../handoff/handoff.ts";
import { continueHandoff } from "../handoff/lists.ts";
import { continuesEarlierWork } from "../handoff/requests.ts";
import { HandoffStore, type StoredHandoff } from "../sessions/handoffs.ts";
import { handoffOfBranchOnly } from "./branch-turns.ts";

const MAX_CONTINUED = 5;
const MAX_TODOS = 50;

/** What is to be shared. Its texts are still as they were recorded. */
export interface BranchFacts {
  handoff?: Handoff;
  /** The ids of the conversations that the hand-off is from. */
  conversations: string[];
  uncommitted: string[];
  /** How many of its files no longer have its edits. */
  goneCount: number;
  goodbyes: string[];
  focus?: string;
  todos: Todo[];
  /** How many open todos are left out because they belong to the whole project. */
  projectTodoCount: number;
}

/** The branch's last work, or else its last conversation, followed by those that it only continued. */
function lastConversations({ store }: Project, scopes: WorkScope[]): StoredHandoff[] {
  const list = (isWork: boolean): StoredHandoff[] =>
    scopes.flatMap((scope) => new HandoffStore(store).list({ ...scope, isWork, limit: MAX_CONTINUED }));
  const work = list(true);
  const isTyped = ({ handoff }: StoredHandoff): boolean =>
    handoff.requests.some(({ via }) => via !== "script");
  const all = (work.length > 0 ? work : list(false).filter(isTyped)).filter(
    ({ handoff }, index, found) =>
      found.findIndex((it) => it.handoff.sessionId === handoff.sessionId) === index,
  );
  const first = all.findIndex(({ handoff }) => !continuesEarlierWork(handoff));
  return first < 0 ? all : all.slice(0, first + 1);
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
  { handoff, checkout }: StoredHandoff,
  exclusions: Exclusions,
): Promise<Pick<BranchFacts, "handoff" | "uncommitted" | "goneCount">> {
  const { store, git, location } = project;
  const { branch, sessionId, startedAt } = handoff;
  const since = await checkHandoff(project, { handoff, checkout });
  const others = new HandoffStore(store)
    .endedAfter(startedAt)
    .map((it) => it.handoff)
    .filter((it) => it.branch === branch && it.sessionId !== sessionId);
  const failures = await standingFailures(project, { owners: [handoff], others, branch }, () => since);
  const { openTasks } = (await withOpenState(project, { handoff, since })).handoff;
  const edited = projectFiles(handoff);
  const unignored =
    edited.length > 0
      ? await listFiles(
          git,
          edited.map(({ path }) => path),
        )
      : [];
  const gone = [...since.editsGone, ...since.undone];
  const files = edited.filter(
    ({ path, deleted }) => (deleted || unignored.includes(path)) && !gone.includes(path) && !exclusions(path),
  );
  const dropped = since.rewritten.filter(({ now }) => now === null).map(({ subject }) => subject);
  const commits = withHashes(project, handoff).filter(
    ({ subject }) => !dropped.includes(subject) && !since.missing.includes(subject),
  );
  const shown = failures
    .filter(isInProject)
    .map((it) => withoutExcludedOutput(it, location.root, exclusions));
  return {
    handoff: {
      ...handoff,
      files,
      commits,
      openTasks,
      failures: shown,
      passes: handoff.passes.filter(isInProject),
    },
    goneCount: since.editsGone.length,
    uncommitted: since.uncommitted.filter((path) => files.some((it) => it.path === path)),
  };
}

export async function gatherBranch(project: Project, branch: string): Promise<BranchFacts> {
  const scopes = workScopes(project, branch).filter((it) => it.branch && it.descent !== "cut");
  const names = scopes.flatMap((it) => it.branch ?? []);
  const exclusions = allClientsExclusions(project);
  const stored = lastConversations(project, scopes);
  const handoffs = stored.map(({ handoff }) => handoffOfBranchOnly(project, handoff, names)).reverse();
  const work =
    stored[0] &&
    (await asItStands(project, { ...stored[0], handoff: handoffs.reduce(continueHandoff) }, exclusions));
  const open = new TodoList(project.store).list({ status: "open", branch });
  // A suggestion to fix a check may come from another conversation, and the hand-off has its own failures.
  const todos = open.filter((it) => it.branch === branch && !it.cause?.startsWith("check "));
  return {
    uncommitted: [],
    goneCount: 0,
    ...work,
    conversations: handoffs.map(({ sessionId }) => sessionId),
    goodbyes: currentGoodbyes(project, branch).flatMap((it) =>
      names.includes(it.branch ?? "") ? it.message : [],
    ),
    focus: readBranchTexts(project, branch).focus?.text,
    todos: todos.filter(({ text }) => withoutExcludedComments(text, exclusions) === text).slice(0, MAX_TODOS),
    projectTodoCount: open.filter((it) => it.branch === null).length,
  };
}
