import { existsSync } from "node:fs";
import type { EditorNote } from "@lorepin/sdk/internal";
import { commands, window, workspace } from "vscode";
import { marksIn } from "../marks.ts";
import type { EditorProject } from "../project.ts";
import { inLabel, shorten } from "../text.ts";
import { ask } from "./ask.ts";
import { nameOf, pickTarget, targetsInEditor } from "./pin-targets.ts";
import { type EditorCommand, inProject, type ProjectCall, pageCommand, withProgress } from "./register.ts";

const SHOW_NOTE = { title: "Show all of the note", command: "lorepin.note.show" };

/** A note whose code is gone cannot be confirmed, only moved. */
export const actionsFor = ({ state }: EditorNote): { title: string; command: string }[] => [
  ...(state === "changed"
    ? [{ title: "Confirm that the note still holds", command: "lorepin.note.confirm" }]
    : []),
  { title: "Edit the note", command: "lorepin.note.edit" },
  ...(state === "gone" ? [{ title: "Pin the note to other code", command: "lorepin.note.move" }] : []),
  { title: "Forget the note", command: "lorepin.note.forget" },
];

const withNote = (work: (call: ProjectCall, note: EditorNote) => Promise<unknown>): EditorCommand =>
  inProject(async (call) => {
    const note = call.project.overview?.notes.find(({ id }) => id === call.id);
    if (!note) throw new Error("That note was superseded or forgotten meanwhile.");
    return work(call, note);
  });

/** Saves the files first, since a note is pinned to the code on disk and not to that in the editor. */
async function save(project: EditorProject, files: ({ path: string } | null)[]): Promise<void> {
  for (const document of workspace.textDocuments) {
    const path = document.isDirty && project.pathOf(document.uri);
    if (path && files.some((it) => it?.path === path) && !(await document.save()))
      throw new Error(`${path} could not be saved.`);
  }
}

const remember = inProject(async ({ project }) => {
  const { around, isSelected } = await targetsInEditor(project);
  const target =
    isSelected || around.length === 0
      ? (around[0] ?? null)
      : await pickTarget([...around, null], "What is the note about?");
  if (target === undefined) return;
  const title = `Remember, about ${shorten(target ? nameOf(target) : project.name)}`;
  await ask({ title, prompt: "What should be known that the code does not show?" }, async (text) => {
    await save(project, [target]);
    await withProgress(project.run("remember", { text, about: target ? [nameOf(target)] : undefined }));
  });
});

const confirmNote = withNote(async ({ project }, note) => {
  await save(project, note.anchors);
  await withProgress(project.run("notes confirm", { id: note.id }));
});

const edit = withNote(({ project }, note) =>
  ask(
    { title: "Edit note", prompt: "Say what holds for the code as it is now.", value: note.text },
    async (text) => {
      await save(project, note.anchors);
      await withProgress(project.run("notes edit", { id: note.id, text }));
    },
  ),
);

/** The chosen code replaces the anchors that are gone. If none is gone, it replaces all of the note's anchors. */
const move = withNote(async ({ project }, { id, state, anchors }) => {
  const { around, others } = await targetsInEditor(project);
  if (around.length === 0) throw new Error(`Open the file in ${project.name} that it is about first.`);
  const target = await pickTarget([...around, ...others], "What is the note about now?");
  if (!target) return;
  await save(project, [target]);
  const kept = anchors.filter((it) => state === "gone" && it.state !== "gone");
  await withProgress(project.run("notes edit", { id, about: [target, ...kept].map(nameOf) }));
});

const show = pageCommand("note {id}", ({ project, id }) => project.run("notes show", { id }));

const open = withNote(async (call, { id, anchors }) => {
  const { project, projects } = call;
  const anchor = anchors.find(({ path }) => !path.endsWith("/") && existsSync(project.uriOf(path).fsPath));
  if (!anchor) return show(call, { root: project.root, id });
  const document = await workspace.openTextDocument(project.uriOf(anchor.path));
  const start = (await marksIn(projects, document)).find(
    (it) => it.note.id === id && it.anchor.symbol === anchor.symbol,
  )?.head;
  return window.showTextDocument(document, { selection: start?.with({ end: start.start }) });
});

const chooseAction = withNote(async ({ project: { root } }, note) => {
  const choices = [SHOW_NOTE, ...actionsFor(note)].map(({ title, command }) => ({ label: title, command }));
  const chosen = await window.showQuickPick(choices, { title: inLabel(note.text, 100) });
  if (chosen) await commands.executeCommand(chosen.command, { root, id: note.id });
});

export const NOTE_COMMANDS: Record<string, EditorCommand> = {
  remember,
  "note.confirm": confirmNote,
  "note.edit": edit,
  "note.move": move,
  "note.forget": inProject(({ project, id }) => withProgress(project.run("forget", { id }))),
  "note.show": show,
  "note.open": open,
  "note.act": chooseAction,
};
