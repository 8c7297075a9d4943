import { type Context, defineOperation, explain, locate } from "@lorepin/core-store";
import {
  catchUp,
  clip,
  createGit,
  currentPause,
  listWorktrees,
  mainCheckout,
  oneLine,
  workingBranch,
} from "@lorepin/core-store/internal";
import { summarizeQueue } from "@lorepin/dispatch-engine/internal";
import {
  type KnownProject,
  knownProjects,
  readBranchTexts,
  readProfile,
  TodoList,
} from "@lorepin/project-state";
import { withKnownProject } from "@lorepin/project-state/internal";
import * as z from "zod";

export interface ProjectSummary {
  description: string | null;
  languages: string[];
  branch: string | null;
  /** Its other checkouts. */
  worktrees: { root: string; branch: string | null }[];
  focus: string | null;
  isPaused: boolean;
  openTodos: number;
  runningTasks: number;
  tasksToReview: number;
  lastEvent: { at: string; type: string; message: string } | null;
}

export interface ProjectCard extends KnownProject {
  /** The root of the checkout that the dashboard was started in, if that belongs to this project. */
  here: string | null;
  glance: ProjectSummary | null;
  /** Why it could not be opened. */
  fault: string | null;
}

async function summarizeProject(context: Context): Promise<ProjectSummary> {
  const project = context.project();
  const { store, location, events, env } = project;
  await catchUp(context, "git");
  const [branch, { description, stack }] = [await project.branch(), readProfile(project)];
  const { running, toReview } = summarizeQueue(store, { since: Date.now(), withUnreviewed: false, limit: 0 });
  const [last] = events.list({ limit: 1 });
  return {
    description,
    languages: stack?.languages ?? [],
    branch,
    worktrees: await Promise.all(
      listWorktrees(location)
        .filter(({ root }) => root !== location.root)
        .map(async (it) => ({ root: it.root, branch: await workingBranch(it, createGit(it.root, { env })) })),
    ),
    focus: readBranchTexts(project, branch).focus?.text ?? null,
    isPaused: currentPause(store) !== undefined,
    openTodos: new TodoList(store).count({ status: "open" }),
    runningTasks: running,
    tasksToReview: toReview,
    lastEvent: last ? { at: last.at, type: last.type, message: clip(last.message, 200) } : null,
  };
}

export const projectCards = defineOperation({
  name: "project cards",
  summary: "List the projects on this machine, each with where its work stands",
  effect: "read",
  input: z.object({}),
  async run(context) {
    const own = locate(context.cwd);
    const cards: ProjectCard[] = [];
    for (const known of knownProjects(context.env)) {
      const here = own && mainCheckout(own).root === known.root ? own.root : null;
      const card: ProjectCard = { ...known, here, glance: null, fault: null };
      try {
        if (!known.missing) card.glance = await withKnownProject(context, known, summarizeProject);
      } catch (error) {
        card.fault = explain(error);
      }
      cards.push(card);
    }
    return cards;
  },
  render: (cards) => cards.map(({ name, root }) => oneLine(`${name}  ${root}`)).join("\n"),
});
