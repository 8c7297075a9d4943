import { quoted } from "../text.ts";
import { ask, askToEdit } from "./ask.ts";
import { change, type EditorCommand, ignoringRow, inProject, oncePerClick } from "./register.ts";

const close = (name: "todo done" | "todo dismiss", verb: string): EditorCommand =>
  inProject((call) =>
    change(call, call.project.run(name, { id: call.id }), ({ text }) => `${verb} ${quoted(text)}.`),
  );

const add = inProject((call) =>
  ask({ title: `New todo in ${call.project.label}`, prompt: "What is there to do?" }, (text) =>
    change(call, call.project.run("todo add", { text }), (todo) => `Added ${quoted(todo.text)}.`),
  ),
);

const edit = inProject((call) => {
  const { project, id } = call;
  const value = project.overview?.todos.find((it) => it.id === id)?.text;
  return askToEdit(
    { title: `Edit todo in ${project.label}`, value },
    async () => (await project.run("todo list", { all: true })).data.find((it) => it.id === id)?.text,
    (text, was) =>
      change(
        call,
        project.run("todo update", { id, text, was: { text: was } }),
        (todo) => `Edited ${quoted(todo.text)}.`,
      ),
  );
});

export const TODO_COMMANDS: Record<string, EditorCommand> = {
  todo: ignoringRow(add),
  "todo.addHere": add,
  "todo.edit": edit,
  "todo.done": oncePerClick(close("todo done", "Finished")),
  "todo.dismiss": close("todo dismiss", "Dismissed"),
};
