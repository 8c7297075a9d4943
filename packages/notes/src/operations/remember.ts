import { isDeepStrictEqual } from "node:util";
import { type Context, defineOperation, type Operation, usageError } from "@lorepin/core-store";
import { isIgnored, oneLine, tagsField, wasField } from "@lorepin/core-store/internal";
import { callingSession } from "@lorepin/session-memory/internal";
import * as z from "zod";
import type { NoteEditor } from "../editor.ts";
import { NOTE_KINDS } from "../note.ts";
import type { CheckedNote } from "../state/checker.ts";
import { hasRedaction } from "../team/redaction.ts";
import { renderListedNote } from "./render.ts";
import { editorOf } from "./undo.ts";

const MAX_TEXT = 100_000;

const id = z.string().trim().min(1).describe("The note's id, or enough of the start of it");
const words = z.string().trim().max(MAX_TEXT);
const fields = {
  about: z
    .array(z.string().trim().max(1000))
    .max(20)
    .optional()
    .describe("A file, folder or file#symbol that it is about"),
  kind: z
    .enum(NOTE_KINDS)
    .optional()
    .describe("The kind of note; by default a fact, or a decision if it has alternatives"),
  why: words.optional().describe("The reasons"),
  alternatives: z.array(z.string().max(2000)).max(20).optional().describe("Something that was not chosen"),
  tags: tagsField().optional().describe("Tags, with commas between them"),
  detect: z.boolean().default(true).describe("Do not anchor the paths and symbols that the text names"),
};
const letters = { kind: "k", tags: "t" };

async function shareAndWarn(context: Context, editor: NoteEditor, id: string): Promise<CheckedNote> {
  const note = await editor.share(id);
  if (note.file && (await isIgnored(context.project().git, note.file)))
    context.warn(`Git ignores ${note.file}, so nobody else will get it until that changes.`);
  return note;
}

const fileLine = ({ file }: CheckedNote): string =>
  file ? `\nThe team gets it when you commit ${file}.` : "";

export const remember = defineOperation({
  name: "remember",
  summary: "Save a note, anchored to the code that it is about",
  effect: "write",
  input: z.object({
    text: words.min(1).describe("What to remember; - reads it from standard input"),
    ...fields,
    answer: words.optional().describe("Its answer, if it is a question that has one"),
    pin: z.boolean().default(false).describe("Pin it, so that every brief tells it"),
    replaces: z.array(id).max(20).optional().describe("The id of a note that it supersedes"),
    share: z.boolean().default(false).describe("Write it to .lorepin/notes, for the team"),
  }),
  positional: ["text..."],
  letters,
  async run(context, { text: typed, pin, share, ...rest }) {
    const text = typed === "-" && !context.isToolCall ? await context.ui.piped() : typed;
    if (text.length > MAX_TEXT) throw usageError("remember", "The text is over 100,000 characters.");
    if (rest.answer && rest.kind && rest.kind !== "question")
      throw usageError("remember", "Only a question has an answer.");
    const [editor, session] = [await editorOf(context), callingSession(context)];
    const by = context.isToolCall || session ? "agent" : "user";
    const note = await editor.remember({
      ...rest,
      text,
      about: rest.about?.filter(Boolean),
      kind: rest.answer ? "question" : (rest.kind ?? (rest.alternatives?.length ? "decision" : undefined)),
      mayChangeTeams: share,
      isPinned: pin,
      origin: { by, session, branch: await context.project().branch() },
    });
    if (!share) return note;
    if (note.file || !hasRedaction(note))
      return { ...(await shareAndWarn(context, editor, note.id)), isNew: note.isNew };
    context.warn(
      `Note ${note.id} was not shared, since it holds [redacted]. Edit it to do without, and then share it.`,
    );
    return note;
  },
  render: (note, _input, style) =>
    `${note.isNew ? "Remembered" : "Known already:"} ${renderListedNote(note, style)}${fileLine(note)}`,
});

/** `done` starts the answer after a change, and `already` says of the note why there was none. */
const defineNoteChange = <Shape extends z.ZodRawShape>(
  name: string,
  spec: { summary: string; done: string; already: string; input: Shape; positional?: string[] },
  work: (editor: NoteEditor, input: z.output<z.ZodObject<Shape>>, context: Context) => Promise<CheckedNote>,
): Operation<z.ZodObject<Shape>, CheckedNote> =>
  defineOperation({
    name: `notes ${name}`,
    summary: spec.summary,
    effect: "write",
    input: z.object(spec.input),
    positional: spec.positional ?? ["id"],
    letters,
    async run(context, input) {
      const editor = await editorOf(context);
      const given = input as { id?: string; new?: string };
      const before = editor.find(given.id ?? given.new ?? "");
      const note = await work(editor, input, context);
      if (isDeepStrictEqual(editor.find(note.id), before))
        context.nothingToDo?.(`Note ${note.id} ${spec.already}.`);
      return note;
    },
    render: (note, _input, style) => `${spec.done} ${renderListedNote(note, style)}${fileLine(note)}`,
  });

export const editNote = defineNoteChange(
  "edit",
  {
    summary: 'Change a note; an option replaces its field, and "" empties it',
    done: "Edited",
    already: "is like that already",
    input: {
      id,
      text: words.min(1).optional().describe("The new text, which describes the code as it is now"),
      ...fields,
      was: wasField("text", "why", "alternatives", "kind", "tags"),
    },
  },
  (editor, { id, detect, was, ...values }) => {
    if (Object.values(values).every((value) => value === undefined))
      throw usageError("notes edit", "Give a new text, kind, why, about, alternatives or tags.");
    return editor.edit(id, { ...values, detect, was, about: values.about?.filter(Boolean) });
  },
);

export const confirmNote = defineNoteChange(
  "confirm",
  {
    summary: "Say that a stale note is still true of the code as it is now",
    done: "Confirmed",
    already: "is not stale",
    input: { id },
  },
  (editor, { id }) => editor.confirm(id),
);

export const moveNote = defineNoteChange(
  "move",
  {
    summary: "Anchor a note to other code, for example after a rename",
    done: "Moved",
    already: "is anchored there already",
    input: {
      id,
      to: z.string().trim().min(1).max(1000).describe("The file, folder or file#symbol that it is about now"),
      from: z
        .string()
        .min(1)
        .optional()
        .describe("The anchor to replace; by default the stale ones, or else all"),
    },
    positional: ["id", "to"],
  },
  (editor, { id, to, from }) => editor.move(id, to, from),
);

export const removeNote = defineNoteChange(
  "remove",
  {
    summary: "Stop showing a note to agents; `notes restore` brings it back",
    done: "Removed",
    already: "is removed already",
    input: { id },
  },
  async (editor, { id }, context) => {
    const { file } = editor.find(id);
    const note = await editor.remove(id);
    if (file) context.warn(`The team loses it when you commit the removal of ${oneLine(file)}.`);
    else context.offerUndo?.("notes restore", { id: note.id });
    return note;
  },
);

export const restoreNote = defineNoteChange(
  "restore",
  { summary: "Bring back a removed note", done: "Restored", already: "is not removed", input: { id } },
  async (editor, { id }, context) => {
    const note = await editor.restore(id);
    context.offerUndo?.("notes remove", { id: note.id });
    return note;
  },
);

export const answerNote = defineNoteChange(
  "answer",
  {
    summary: "Answer an open question",
    done: "Answered",
    already: "has that answer already",
    input: { id, answer: words.min(1).describe("The answer"), was: wasField("answer") },
    positional: ["id", "answer..."],
  },
  (editor, { id, answer, was }) => editor.answer(id, answer, was),
);

export const supersedeNote = defineNoteChange(
  "supersede",
  {
    summary: "Replace an old note with a newer one",
    done: "Superseded by",
    already: "supersedes that note already",
    input: { old: id, new: id },
    positional: ["old", "new"],
  },
  (editor, input) => editor.supersede(input.old, input.new),
);

export const pinNote = defineNoteChange(
  "pin",
  {
    summary: "Pin a note, so that every brief tells it",
    done: "Pinned",
    already: "is pinned already",
    input: { id },
  },
  (editor, { id }) => editor.edit(id, { isPinned: true }),
);

export const unpinNote = defineNoteChange(
  "unpin",
  {
    summary: "Unpin a note, so that the brief no longer tells it",
    done: "Unpinned",
    already: "is not pinned",
    input: { id },
  },
  (editor, { id }) => editor.edit(id, { isPinned: false }),
);

export const shareNote = defineNoteChange(
  "share",
  {
    summary: "Write a note to .lorepin/notes, for the team",
    done: "Shared",
    already: "is shared already",
    input: { id },
  },
  (editor, { id }, context) => shareAndWarn(context, editor, id),
);

export const unshareNote = defineNoteChange(
  "unshare",
  {
    summary: "Stop sharing a note with the team, and keep it as your own",
    done: "Kept as your own:",
    already: "is not shared",
    input: { id },
  },
  async (editor, { id }, context) => {
    const note = await editor.unshare(id);
    if (hasRedaction(note))
      context.warn("Your copy has [redacted] where the note had what looks like a secret.");
    return note;
  },
);
