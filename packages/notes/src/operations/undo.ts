import { type Context, defineOperation } from "@lorepin/core-store";
import { changedFields } from "@lorepin/core-store/internal";
import { placeFinder } from "@lorepin/summarizer/internal";
import * as z from "zod";
import { NoteEditor } from "../editor.ts";
import { NOTE_KINDS, type Note } from "../note.ts";
import { notebookOf } from "../notebook.ts";
import { renderListedNote } from "./render.ts";

const anchor = z.looseObject({
  path: z.string().refine((it) => !/^[/\\]|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(it), "it is outside the project"),
  symbol: z.string().nullable(),
  print: z.string(),
  clue: z.string(),
  base: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .nullable(),
});
const fields = z
  .object({
    text: z.string(),
    why: z.string().nullable(),
    alternatives: z.array(z.string()),
    answer: z.string().nullable(),
    kind: z.enum(NOTE_KINDS),
    tags: z.array(z.string()),
    isPinned: z.boolean(),
    anchors: z.array(anchor),
    replaces: z.array(z.string()),
  })
  .partial();
const FIELDS = fields.keyof().options;

/** A new note is only taken back while it is as it was added, and so not once it has been shared. */
const asAdded = (note: Note): object =>
  Object.fromEntries([...FIELDS, "file" as const].map((name) => [name, note[name] ?? null]));

/** Opens the editor for an operation, which then offers to undo what it writes. */
export async function editorOf(context: Context): Promise<NoteEditor> {
  const onWrite = (before: Note | undefined, after: Note): void => {
    const change = before ? changedFields(before, after, FIELDS) : { before: null, after: asAdded(after) };
    if (change) context.offerUndo?.(undoNoteChange.name, { id: after.id, ...change });
  };
  return new NoteEditor(await notebookOf(context), placeFinder(context), onWrite);
}

/** The `notes undo` operation. It also brings back earlier fingerprints, so a note that was stale is stale again. */
export const undoNoteChange = defineOperation({
  name: "notes undo",
  summary: "Take back a change to a note, with the input that the change's answer has as undo",
  effect: "write",
  input: z.object({
    id: z.string().min(1),
    before: fields.nullable(),
    after: z.record(z.string(), z.unknown()),
  }),
  run: async (context, { id, before, after }) =>
    new NoteEditor(await notebookOf(context), placeFinder(context)).revert(id, before, after),
  render: (note, { before }, style) => `${before ? "Restored" : "Removed"} ${renderListedNote(note, style)}`,
});
