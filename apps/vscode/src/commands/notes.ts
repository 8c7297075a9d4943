import { existsSync } from "node:fs";
import type { ShownNote } from "@lorepin/sdk/internal";
import { commands, window, workspace } from "vscode";
import { marksIn } from "../marks.ts";
import type { Project } from "../project.ts";
import { brief, inLabel } from "../text.ts";
import { ask } from "./ask.ts";
import { nameOf, pickPlace, placesAtHand } from "./places.ts";
import { attended, type Command, type InProject, inProject, showing } from "./register.ts";

const SHOW = { title: "Show all of the note", command: "lorepin.note.show" };

/** Code that is gone leaves nothing to confirm the note for. */
export const actionsFor = ({ state }: ShownNote): { title: string; command: string }[] => [
  ...(state === "changed"
    ? [{ title: "Confirm that the note still holds", command: "lorepin.note.confirm" }]
    : []),
  { title: "Edit the note", command: "lorepin.note.edit" },
  ...(state === "gone" ? [{ title: "Pin the note to other code", command: "lorepin.note.move" }] : []),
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

const remember = inProject(async ({ project }) => {
  const { around, isSelected } = await placesAtHand(project);
  const place =
    isSelected || around.length === 0
      ? (around[0] ?? null)
      : await pickPlace([...around, null], "What is the note about?");
  if (place === undefined) return;
  const title = `Remember, about ${brief(place ? nameOf(place) : project.name)}`;
  await ask({ title, prompt: "What should be known that the code does not show?" }, async (text) => {
    await save(project, [place?.path]);
    await attended(project.run("remember", { text, about: place ? [nameOf(place)] : undefined }));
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
  const { around, others } = await placesAtHand(project);
  if (around.length === 0) throw new Error(`Open the file in ${project.name} that it is about first.`);
  const place = await pickPlace([...around, ...others], "What is the note about now?");
  if (!place) return;
  await save(project, [place.path]);
  const kept = anchors.filter((it) => state === "gone" && it.state !== "gone");
  await attended(project.run("notes edit", { id, about: [place, ...kept].map(nameOf) }));
});

const show = showing("notes show", (id) => `note ${id}`);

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
