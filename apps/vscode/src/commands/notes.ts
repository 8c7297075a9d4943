import { existsSync } from "node:fs";
import type { ShownNote } from "@lorepin/workflows/editor-messages";
import { commands, type TextEditor, window, workspace } from "vscode";
import { marksIn } from "../marks.ts";
import { type Project, realPathOf } from "../project.ts";
import { brief, inLabel } from "../text.ts";
import { ask } from "./ask.ts";
import { attended, type Command, type InProject, inProject, showing } from "./register.ts";

const SHOW = { title: "Show all of the note", command: "lorepin.note.show" };

/** Code that is gone leaves nothing to confirm the note for. */
export const actionsFor = ({ state }: ShownNote): { title: string; command: string }[] => [
  ...(state === "changed"
    ? [{ title: "Confirm that the note still holds", command: "lorepin.note.confirm" }]
    : []),
  { title: "Edit the note", command: "lorepin.note.edit" },
  ...(state === "gone" ? [{ title: "Pin the note to the selection", command: "lorepin.note.move" }] : []),
  { title: "Forget the note", command: "lorepin.note.forget" },
];

const withNote = (work: (call: InProject, note: ShownNote) => Promise<unknown>): Command =>
  inProject(async (call) => {
    const note = call.project.overview?.notes.find(({ id }) => id === call.id);
    if (!note) throw new Error("That note was superseded or forgotten meanwhile.");
    return work(call, note);
  });

/** A note is pinned to the code on the disk, which must be what the user is looking at. */
async function save(project: Project, paths: (string | undefined)[]): Promise<void> {
  for (const document of workspace.textDocuments) {
    const path = document.isDirty && project.pathOf(document.uri);
    if (path && paths.includes(path) && !(await document.save()))
      throw new Error(`${path} could not be saved.`);
  }
}

const saveCodeOf = (project: Project, { anchors }: ShownNote): Promise<void> =>
  save(
    project,
    anchors.map(({ path }) => path),
  );

/** The selected lines, which stand for the symbol around them. Saving may format them, so it comes first. */
async function selectedPlace(project: Project, editor: TextEditor): Promise<string> {
  const { document } = editor;
  await save(project, [project.pathOf(document.uri)]);
  const { start, end } = editor.selection;
  const selected = document.getText(editor.selection);
  const first = selected.trim()
    ? document.positionAt(document.offsetAt(start) + selected.search(/\S/))
    : start;
  const last = selected.trim()
    ? document.positionAt(document.offsetAt(start) + selected.trimEnd().length)
    : end;
  return `${realPathOf(document.uri)}:${first.line + 1}-${last.line + 1}`;
}

const remember = inProject(async ({ project }) => {
  const editor = window.activeTextEditor;
  const path = editor && project.pathOf(editor.document.uri);
  const title = path
    ? `Remember, about the selected code in ${brief(path)}`
    : `Remember, about ${project.name}`;
  await ask({ title, prompt: "What should be known that the code does not show?" }, async (text) => {
    const about = path ? [await selectedPlace(project, editor)] : undefined;
    await attended(project.run("remember", { text, about }));
  });
});

const confirmNote = withNote(async ({ project }, note) => {
  await saveCodeOf(project, note);
  await attended(project.run("notes confirm", { id: note.id }));
});

const edit = withNote(({ project }, note) =>
  ask(
    { title: "Edit note", prompt: "Say what holds for the code as it is now.", value: note.text },
    async (text) => {
      await saveCodeOf(project, note);
      await attended(project.run("notes edit", { id: note.id, text }));
    },
  ),
);

/** It takes the place of what is gone, or else of all that the note was pinned to. */
const move = withNote(async ({ project }, { id, state, anchors }) => {
  const editor = window.activeTextEditor;
  if (!editor || !project.pathOf(editor.document.uri))
    throw new Error(`Select some code in ${project.name} first.`);
  const kept = anchors.filter((it) => state === "gone" && it.state !== "gone");
  const names = kept.map(({ path, symbol }) => (symbol ? `${path}#${symbol}` : path));
  await attended(project.run("notes edit", { id, about: [await selectedPlace(project, editor), ...names] }));
});

const show = showing("notes show", (id) => `note ${id}`);

const open = withNote(async (call, { id, anchors }) => {
  const { project, projects } = call;
  const anchor = anchors.find(({ path }) => !path.endsWith("/") && existsSync(project.uriOf(path).fsPath));
  if (!anchor) return show(call, { root: project.root, id });
  const document = await workspace.openTextDocument(project.uriOf(anchor.path));
  const start = (await marksIn(projects, document)).find(({ note }) => note.id === id)?.head;
  return window.showTextDocument(document, { selection: start?.with({ end: start.start }) });
});

const act = withNote(async ({ project: { root } }, note) => {
  const choices = [SHOW, ...actionsFor(note)].map(({ title, command }) => ({ label: title, command }));
  const chosen = await window.showQuickPick(choices, { title: inLabel(note.text, 100) });
  if (chosen) await commands.executeCommand(chosen.command, { root, id: note.id });
});

export const NOTE_COMMANDS: Record<string, Command> = {
  remember,
  "note.confirm": confirmNote,
  "note.edit": edit,
  "note.move": move,
  "note.forget": inProject(({ project, id }) => attended(project.run("forget", { id }))),
  "note.show": show,
  "note.open": open,
  "note.act": act,
};
