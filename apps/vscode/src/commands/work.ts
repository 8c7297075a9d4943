// Todos, conversations and dispatched tasks.
import type { Outcome } from "@lorepin/core-store";
import { localTime } from "@lorepin/core-store/internal";
import { window } from "vscode";
import { confirm } from "../engine.ts";
import { inMessage } from "../text.ts";
import { ask } from "./ask.ts";
import { attended, type Command, type InProject, inProject, showing } from "./register.ts";

const changing = (name: "todo done" | "todo dismiss"): Command =>
  inProject(({ project, id }) => attended(project.run(name, { id })));

const addTodo = inProject(({ project }) =>
  ask({ title: `New todo in ${project.name}`, prompt: "What is there to do?" }, (text) =>
    attended(project.run("todo add", { text })),
  ),
);

const editTodo = inProject(({ project, id }) =>
  ask({ title: "Edit todo", value: project.overview?.todos.find((it) => it.id === id)?.text }, (text) =>
    attended(project.run("todo update", { id, text })),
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
const reviewed = ({ project, id }: InProject): { id: string; attempt?: number } => ({
  id,
  attempt: project.overview?.tasks.find((it) => it.id === id)?.attemptToReview ?? undefined,
});

const showDiff = inProject(async (call) => {
  const { project, pages, id } = call;
  const { text } = await attended(project.run("dispatch diff", reviewed(call)));
  await pages.show(`${project.name} task ${id}.diff`, text);
});

const deciding = (
  name: "dispatch apply" | "dispatch discard" | "dispatch cancel",
  question?: string,
): Command =>
  inProject(async (call) => {
    if (question && !(await confirm(question))) return;
    const { text } = await attended<Outcome<unknown>>(
      name === "dispatch cancel"
        ? call.project.run(name, { id: call.id })
        : call.project.run(name, reviewed(call)),
    );
    void window.showInformationMessage(inMessage(text));
  });

export const WORK_COMMANDS: Record<string, Command> = {
  todo: addTodo,
  "todo.edit": editTodo,
  "todo.done": changing("todo done"),
  "todo.dismiss": changing("todo dismiss"),
  "session.show": showSession,
  "task.show": showing("dispatch show", (id) => `task ${id}`),
  "task.diff": showDiff,
  "task.apply": deciding("dispatch apply"),
  "task.discard": deciding("dispatch discard", "Discard the agent's changes? It cannot be undone."),
  "task.cancel": deciding("dispatch cancel"),
};
