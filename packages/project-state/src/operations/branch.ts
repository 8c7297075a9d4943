import type { Project } from "@lorepin/core-store";
import { call, composeTool, defineOperation, LorepinError, toolField, usageError } from "@lorepin/core-store";
import {
  branchField,
  clip,
  nameBranch,
  namedBranch,
  oneLine,
  plural,
  printable,
  refuseIfChanged,
  wasField,
} from "@lorepin/core-store/internal";
import * as z from "zod";
import { MAX_NOTES, readBranchTexts, writeBranchText } from "../branch-texts.ts";
import { profileOperation } from "./profile.ts";

export interface BranchTextResult {
  branch: string | null;
  text: string | null;
  at: string | null;
}

const branch = branchField().default(".").describe("Another branch than the current one");
const isReading = ({ text, clear }: { text?: string; clear: boolean }): boolean =>
  text === undefined && !clear;

/** The text to store, or `undefined` if the command only shows. */
function newText(command: string, input: { text?: string; clear: boolean }): string | undefined {
  if (input.text && input.clear) throw usageError(command, "Give a text or --clear, not both.");
  if (/^(?:show|get|list|clear|set|add|edit|help)$/.test(input.text ?? ""))
    throw new LorepinError("USAGE", `“${input.text}” is no command here, and too short for a text.`, {
      hint: `\`lorepin ${command}\` alone shows it, and --clear removes it.`,
    });
  return input.clear ? "" : input.text;
}

function readResult(project: Project, branch: string | null, kind: "focus" | "notes"): BranchTextResult {
  return { branch, text: null, at: null, ...readBranchTexts(project, branch)[kind] };
}

export const focus = defineOperation({
  name: "focus",
  summary: "Say in one line what this branch is about, or show that",
  effect: "write",
  catchUp: "git",
  changes: "work",
  onlyReads: isReading,
  input: z.object({
    text: z.string().trim().min(1).max(500).optional().describe("The new focus"),
    clear: z.boolean().default(false).describe("Remove the focus"),
    branch,
    was: wasField("text"),
  }),
  positional: ["text..."],
  letters: { branch: "b" },
  async run(context, input) {
    const project = context.project();
    const [text, branch] = [newText("focus", input), await namedBranch(context, input.branch)];
    if (text === undefined) return readResult(project, branch, "focus");
    return project.store.transaction(() => {
      const old = readResult(project, branch, "focus");
      refuseIfChanged("The focus", old, input.was);
      writeBranchText(project, branch, "focus", text);
      if (text && text !== old.text)
        project.events.append({ type: "focus", message: text, branch, source: "lorepin" });
      const now = readResult(project, branch, "focus");
      if (!old.text && !text) context.nothingToDo?.(`No focus is set on ${nameBranch(branch)}.`);
      const earlier = old.text ? { text: old.text } : { clear: true };
      context.offerUndo?.("focus", { ...earlier, branch: branch ?? ".", was: { text: now.text } });
      return now;
    });
  },
  render({ branch, text }, { clear }) {
    if (clear) return `Cleared the focus on ${nameBranch(branch)}.`;
    return text
      ? `Focus on ${nameBranch(branch)}: ${oneLine(text)}`
      : `No focus is set on ${nameBranch(branch)}.`;
  },
});

export const branchNotes = defineOperation({
  name: "branch-notes",
  summary: "Keep a longer text for this branch, such as a plan",
  effect: "write",
  catchUp: "git",
  onlyReads: isReading,
  input: z.object({
    text: z
      .string()
      .trim()
      .min(1)
      .max(MAX_NOTES)
      .optional()
      .describe("The new notes, in place of the old; - reads them from stdin"),
    append: z.boolean().default(false).describe("Add the text to the notes instead"),
    clear: z.boolean().default(false).describe("Remove the notes"),
    branch,
  }),
  // The text must be one argument, so that `branch-notes clear all` is an error and does not replace the notes.
  positional: ["text"],
  letters: { branch: "b", append: "a" },
  async run(context, input) {
    const project = context.project();
    const piped = input.text === "-" ? (await context.ui.piped()).trim() : undefined;
    if (piped === "") throw usageError("branch-notes", "Nothing came on standard input.");
    const text = newText("branch-notes", { ...input, text: piped ?? input.text });
    const branch = await namedBranch(context, input.branch);
    if (input.append && !text) throw usageError("branch-notes", "Give the text to append.");
    if (text === undefined) return readResult(project, branch, "notes");
    return project.store.transaction(() => {
      const old = readResult(project, branch, "notes").text;
      if (text && old && !input.append && !text.includes(old))
        context.warn(`That replaced “${clip(oneLine(old), 200)}”; append adds to the notes instead.`);
      if (input.append || text !== (old ?? ""))
        writeBranchText(project, branch, "notes", input.append && old ? `${old}\n\n${text}` : text);
      else
        context.nothingToDo?.(
          old ? "The notes say that already." : `There are no notes on ${nameBranch(branch)}.`,
        );
      return readResult(project, branch, "notes");
    });
  },
  render(notes, input) {
    if (input.clear) return `Cleared the notes on ${nameBranch(notes.branch)}.`;
    if (!notes.text) return `There are no notes on ${nameBranch(notes.branch)}.`;
    if (isReading(input)) return printable(notes.text);
    return `${input.append ? "Added to" : "Saved"} the notes on ${nameBranch(notes.branch)}: ${plural(notes.text.length, "character")}.`;
  },
});

export const focusTool = composeTool({
  name: "focus",
  description:
    "Set this branch's focus (text) or notes, or the project's details. Call it when the user changes direction. An empty string clears a field.",
  isDestructive: true,
  effect: "write",
  input: z.object({
    text: toolField.text(),
    notes: toolField.text("They replace the old ones unless you append"),
    append: z.boolean().optional(),
    branch: toolField.text(),
    stage: toolField.text(),
    block: toolField.texts,
    unblock: toolField.texts,
    name: toolField.text(),
    description: toolField.text(),
  }),
  route({ text, notes, append, branch, ...fields }) {
    const written = (value: string): { text?: string; clear?: boolean; branch?: string } => ({
      ...(value.trim() ? { text: value } : { clear: true }),
      branch: branch || undefined,
    });
    const calls = [
      ...(text === undefined ? [] : [call(focus, written(text))]),
      ...(notes === undefined ? [] : [call(branchNotes, { ...written(notes), append })]),
      ...(Object.values(fields).some((value) => value !== undefined) ? [call(profileOperation, fields)] : []),
    ];
    if (calls.length > 0) return calls;
    throw new LorepinError("USAGE", "Nothing was given to set.", {
      hint: "The context tool shows the focus.",
    });
  },
});
