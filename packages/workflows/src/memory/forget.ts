import {
  type Context,
  clip,
  defineOperation,
  LorepinError,
  oneLine,
  plural,
  refusal,
  toLorepinError,
  usageError,
} from "@lorepin/core-store";
import { findTarget, forgetNote, type Target } from "@lorepin/session-memory/forget";
import { notebookOf } from "@lorepin/session-memory/operations/context";
import { codeReader } from "@lorepin/summarizer/prints";
import * as z from "zod";
import { catchUp } from "../catch-up.ts";
import { eraseSession } from "../exchange/forgotten.ts";
import { purge, purgeLeftovers } from "./purge.ts";

interface Forgotten {
  kind: Target["kind"];
  id: string;
  /** Of a conversation. */
  messages?: number;
  /** How many messages and commands had a note's words. */
  copies?: number;
  /** The team's file that was removed. */
  file?: string | null;
  /** The notes that it had superseded. */
  restored?: string[];
}

function erase({ project }: Context, target: Target): Forgotten {
  const { kind, id } = target;
  const { store } = project();
  if (target.kind === "note") {
    const copies = forgetNote(project(), target.note);
    return { kind, id, copies, file: target.note.file, restored: target.note.replaces };
  }
  return { kind, id, messages: eraseSession(store, id) };
}

async function forgetOne(context: Context, given: string): Promise<Forgotten> {
  const project = context.project();
  await context.ui.progress("Reading transcripts", (onProgress) => catchUp(project, { onProgress }));
  await notebookOf(context, project, codeReader);
  const target = findTarget(project, given);
  const what =
    target.kind === "note"
      ? `the note “${clip(oneLine(target.note.text), 80)}”`
      : `all of conversation ${target.id}`;
  if (await context.ui.confirm(`Erase ${what}? It cannot be undone.`, true, { isRisky: true }))
    return erase(context, target);
  throw refusal("Nothing was erased.", "Answer yes to erase it.");
}

function render(forgotten: Forgotten | null): string {
  if (!forgotten) return "No byte of what was forgotten is left.";
  const { kind, id, messages = 0, copies = 0, file, restored = [] } = forgotten;
  if (kind === "session")
    return `Erased conversation ${id}, with its ${plural(messages, "message")}. Its notes stay, and so does the client's own transcript.`;
  return [
    `Erased note ${id}${copies > 0 ? `, and its words in ${plural(copies, "place")} in conversations` : ""}.`,
    ...(file ? [`Removed ${oneLine(file)}; if it was committed, git's history still has it.`] : []),
    ...(restored.length > 0
      ? [`What it superseded stands again, unless it is forgotten too: ${restored.join(", ")}.`]
      : []),
  ].join("\n");
}

export const forget = defineOperation({
  name: "forget",
  summary: "Erase a note or a whole conversation, for good",
  effect: "write",
  worksPaused: true,
  input: z.object({
    id: z
      .string()
      .trim()
      .min(1)
      .optional()
      .describe("A note's or a conversation's id, or enough of the start of it"),
    finish: z.boolean().default(false).describe("Only finish an erasure that was interrupted"),
  }),
  positional: ["id"],
  async run(context, { id, finish }) {
    if (!id && !finish) throw usageError("forget", "Give the id of a note or a conversation.");
    const forgotten = id ? await forgetOne(context, id) : null;
    try {
      await purge(context);
      purgeLeftovers(context);
    } catch (cause) {
      const { code, message } = toLorepinError(cause);
      const hint = "When that is mended, run `lorepin forget --finish`.";
      throw new LorepinError(code, `It is forgotten, but its bytes may still be on the disk: ${message}`, {
        hint,
        cause,
      });
    }
    return forgotten;
  },
  render,
});
