import { existsSync } from "node:fs";
import type { EditorNote } from "@lorepin/sdk/internal";
import { commands, window, workspace } from "vscode";
import { marksIn } from "../marks.ts";
import { inLabel, quoted, shorten } from "../text.ts";
import { nameOf, pickTarget, targetsInEditor } from "./anchor-targets.ts";
import { ask, askToEdit } from "./ask.ts";
import { showConversation } from "./history.ts";
import {
  change,
  type EditorCommand,
  ignoringRow,
  inProject,
  oncePerClick,
  type ProjectCall,
  pageCommand,
  withProgress,
} from "./register.ts";

interface NoteAction {
  title: string;
  command: string;
  when?: (note: EditorNote) => boolean;
}

const SHOW_NOTE: NoteAction = { title: "Show all of the note", command: "lorepin.note.show" };

const ACTIONS: NoteAction[] = [
  // A note whose code is gone cannot be confirmed, only moved.
  {
    title: "Confirm that the note still holds",
    command: "lorepin.note.confirm",
    when: ({ state }) => state === "changed",
  },
  { title: "Edit the note", command: "lorepin.note.edit" },
  { title: "Move the note to other code", command: "lorepin.note.move" },
  { title: "Show what changed", command: "lorepin.note.changes", when: ({ state }) => state !== "current" },
  {
    title: "Read the conversation that wrote it",
    command: "lorepin.note.conversation",
    when: ({ session }) => Boolean(session),
  },
  { title: "Remove the note", command: "lorepin.note.remove" },
  { title: "Forget the note for good", command: "lorepin.note.forget" },
];

export const actionsFor = (note: EditorNote): NoteAction[] =>
  ACTIONS.filter(({ when }) => when?.(note) ?? true);

const withNote = (work: (call: ProjectCall, note: EditorNote) => Promise<unknown>): EditorCommand =>
  inProject(async (call) => {
    const note = call.project.overview?.notes.find(({ id }) => id === call.id);
    if (!note) throw new Error("That note was superseded or forgotten meanwhile.");
    return work(call, note);
  });

const said =
  (verb: string) =>
  ({ text }: { text: string }): string =>
    `${verb} ${quoted(text)}.`;

const remember = inProject(async (call) => {
  const { project } = call;
  const { around, isSelected } = await targetsInEditor(project);
  const target =
    isSelected || around.length === 0
      ? (around[0] ?? null)
      : await pickTarget([...around, null], `What in ${project.label} is the note about?`);
  if (target === undefined) return;
  const title = `Remember, about ${target ? `${shorten(nameOf(target))} in ` : ""}${project.label}`;
  await ask({ title, prompt: "What should be known that the code does not show?" }, async (text) => {
    const places = target ? [target] : [];
    await project.save(places);
    // Where the user has said what the note is about, the code that it merely mentions is not anchored.
    const input = { text, about: places.map(nameOf), detect: around.length === 0 };
    await change(call, project.run("remember", input), said("Remembered"));
  });
});

const confirmNote = withNote(async (call, { id, anchors }) => {
  await call.project.save(anchors);
  await change(call, call.project.run("notes confirm", { id }), said("Confirmed"));
});

const edit = withNote((call, { id, text: value, anchors }) => {
  const { project } = call;
  return askToEdit(
    { title: `Edit note in ${project.label}`, prompt: "Say what holds for the code as it is now.", value },
    async () => (await project.run("notes show", { id })).data.text,
    async (text, was) => {
      await project.save(anchors);
      const detect = anchors.some(({ isDetected }) => isDetected);
      await change(call, project.run("notes edit", { id, text, detect, was: { text: was } }), said("Edited"));
    },
  );
});

const move = withNote(async (call, { id }) => {
  const { project } = call;
  const { around, others } = await targetsInEditor(project);
  if (around.length === 0) throw new Error(`Open the file in ${project.label} that it is about first.`);
  const target = await pickTarget([...around, ...others], "What is the note about now?");
  if (!target) return;
  await project.save([target]);
  const to = nameOf(target);
  await change(call, project.run("notes move", { id, to }), ({ text }) => `Moved ${quoted(text)} to ${to}.`);
});

const remove = inProject((call) =>
  change(call, call.project.run("notes remove", { id: call.id }), said("Removed")),
);

const forget = withNote((call, note) =>
  change(call, call.project.run("forget", { id: note.id }), () => said("Forgot")(note)),
);

/** The operation indents its lines, and the editor only highlights a diff whose lines start with their signs. */
const showChanges = inProject(async ({ project, pages, id }) => {
  const { text } = await withProgress(project.run("notes diff", { id }));
  await pages.show(`note ${id}.diff`, text.replace(/^ {2}/gm, ""), project);
});

const show = pageCommand(
  ({ id }) => `note ${id}`,
  ({ project, id }) => project.run("notes show", { id }),
);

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
  remember: ignoringRow(remember),
  "note.addHere": remember,
  "note.confirm": oncePerClick(confirmNote),
  "note.edit": edit,
  "note.move": move,
  "note.forget": forget,
  "note.remove": remove,
  "note.changes": showChanges,
  "note.conversation": withNote((call, { session = "" }) => showConversation({ ...call, id: session })),
  "note.show": show,
  "note.open": open,
  "note.act": chooseAction,
};
