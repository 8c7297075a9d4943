// Todos, conversations and dispatched tasks.
import type { Outcome } from "@lorepin/core-store";
import { localTime } from "@lorepin/core-store/internal";
import { window } from "vscode";
import { confirm } from "../engine.ts";
import { inMessage } from "../text.ts";
import { ask } from "./ask.ts";
import { type EditorCommand, inProject, type ProjectCall, pageCommand, withProgress } from "./register.ts";

const todoCommand = (name: "todo done" | "todo dismiss"): EditorCommand =>
  inProject(({ project, id }) => withProgress(project.run(name, { id })));

const addTodo = inProject(({ project }) =>
  ask({ title: `New todo in ${project.name}`, prompt: "What is there to do?" }, (text) =>
    withProgress(project.run("todo add", { text })),
  ),
);

const editTodo = inProject(({ project, id }) =>
  ask({ title: "Edit todo", value: project.overview?.todos.find((it) => it.id === id)?.text }, (text) =>
    withProgress(project.run("todo update", { id, text })),
  ),
);

const showSession = inProject(async ({ project, pages, id }) => {
  const found = project.overview?.conversations.find((it) => it.id === id);
  if (!found) return;
  const { client, at, branch, goal, report, failing, commits, files } = found;
  const parts = {
    Goal: [goal],
    "Last reply": [report],
    Failing: failing,
    Commits: commits,
    "Files edited": files,
  };
  const sections = Object.entries(parts).flatMap(([title, lines]) =>
    lines[0] ? [title, ...lines].join("\n  ") : [],
  );
  const heading = `${client}, ${localTime(Date.parse(at))}${branch ? `, on ${branch}` : ""}`;
  await pages.show(`${project.name} session`, [heading, ...sections].join("\n\n"));
});

/** Names the run that the task's row offers for review, which need not be its latest. */
const runToReview = ({ project, id }: ProjectCall): { id: string; attempt?: number } => ({
  id,
  attempt: project.overview?.tasks.find((it) => it.id === id)?.attemptToReview ?? undefined,
});

/** Makes a command that runs an operation on a task and shows its text, after the user has confirmed `question`. */
const taskCommand = (
  run: (call: ProjectCall) => Promise<Outcome<unknown>>,
  question?: string,
): EditorCommand =>
  inProject(async (call) => {
    if (question && !(await confirm(question))) return;
    void window.showInformationMessage(inMessage((await withProgress(run(call))).text));
  });

export const WORK_COMMANDS: Record<string, EditorCommand> = {
  todo: addTodo,
  "todo.edit": editTodo,
  "todo.done": todoCommand("todo done"),
  "todo.dismiss": todoCommand("todo dismiss"),
  "session.show": showSession,
  "task.show": pageCommand("task {id}", ({ project, id }) => project.run("dispatch show", { id })),
  "task.diff": pageCommand("task {id}.diff", (call) => call.project.run("dispatch diff", runToReview(call))),
  "task.apply": taskCommand((call) => call.project.run("dispatch apply", runToReview(call))),
  "task.discard": taskCommand(
    (call) => call.project.run("dispatch discard", runToReview(call)),
    "Discard the agent's changes? It cannot be undone.",
  ),
  "task.cancel": taskCommand(({ project, id }) => project.run("dispatch cancel", { id })),
};
