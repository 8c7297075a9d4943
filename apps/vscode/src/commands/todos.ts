import type { ProjectOverview } from "@lorepin/sdk/internal";
import { quoted } from "../text.ts";
import { ask } from "./ask.ts";
import {
  announce,
  type EditorCommand,
  ignoringRow,
  inProject,
  oncePerClick,
  type ProjectCall,
  withProgress,
} from "./register.ts";

function shownTodo({ project, id }: ProjectCall): ProjectOverview["todos"][number] {
  const todo = project.overview?.todos.find((it) => it.id === id);
  if (!todo) throw new Error("That todo was finished or removed meanwhile.");
  return todo;
}

const close = (name: "todo done" | "todo dismiss", verb: string): EditorCommand =>
  oncePerClick(
    inProject(async (call) => {
      const { id, status } = shownTodo(call);
      const { data } = await withProgress(call.project.run(name, { id }));
      announce(call, `${verb} ${quoted(data.text)}.`, () => call.project.run("todo update", { id, status }));
    }),
  );

const add = inProject((call) =>
  ask({ title: `New todo in ${call.project.label}`, prompt: "What is there to do?" }, async (text) => {
    const { data } = await withProgress(call.project.run("todo add", { text }));
    announce(call, `Added ${quoted(data.text)}.`, () => call.project.run("todo remove", { id: data.id }));
  }),
);

const edit = inProject((call) => {
  const { project, id } = call;
  let before = shownTodo(call).text;
  return ask({ title: `Edit todo in ${project.label}`, value: before }, async (text) => {
    await project.refresh(true);
    const [seen, now] = [before, shownTodo(call).text];
    before = now;
    if (now !== seen) throw new Error(`It was changed meanwhile to ${quoted(now, 300)}. Save again to replace that.`);
    const { data } = await withProgress(project.run("todo update", { id, text }));
    announce(call, `Edited ${quoted(data.text)}.`, () => project.run("todo update", { id, text: seen }));
  });
});

export const TODO_COMMANDS: Record<string, EditorCommand> = {
  todo: ignoringRow(add),
  "todo.addHere": add,
  "todo.edit": edit,
  "todo.done": close("todo done", "Finished"),
  "todo.dismiss": close("todo dismiss", "Dismissed"),
};
