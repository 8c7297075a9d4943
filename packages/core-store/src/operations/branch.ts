import * as z from "zod";
import { defineOperation, usageError } from "../operation.ts";
import type { Project } from "../project.ts";
import {
  appendBranchNotes,
  MAX_NOTES,
  readBranchTexts,
  type TextKind,
  writeBranchText,
} from "../state/branch-texts.ts";
import { clip, nameBranch, oneLine, plural, printable } from "../text.ts";
import { branchField, namedBranch } from "./fields.ts";

export interface Shown {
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
    throw usageError(command, `“${input.text}” is no command here: alone it shows, and --clear removes.`);
  return input.clear ? "" : input.text;
}

function shown(project: Project, branch: string | null, kind: TextKind): Shown {
  return { branch, text: null, at: null, ...readBranchTexts(project, branch)[kind] };
}

export const focus = defineOperation({
  name: "focus",
  summary: "Show or set what the work on this branch is about",
  effect: "write",
  onlyReads: isReading,
  input: z.object({
    text: z.string().trim().min(1).max(500).optional().describe("The new focus"),
    clear: z.boolean().default(false).describe("Remove the focus"),
    branch,
  }),
  positional: ["text..."],
  letters: { branch: "b" },
  async run(context, input) {
    const project = context.project();
    const [text, branch] = [newText("focus", input), await namedBranch(context, input.branch)];
    if (text === undefined) return shown(project, branch, "focus");
    return project.store.transaction(() => {
      const old = shown(project, branch, "focus");
      writeBranchText(project, branch, "focus", text);
      if (text && text !== old.text)
        project.events.append({ type: "focus", message: text, branch, source: "lorepin" });
      return shown(project, branch, "focus");
    });
  },
  render: ({ branch, text }) =>
    text ? `Focus on ${nameBranch(branch)}: ${oneLine(text)}` : `No focus is set on ${nameBranch(branch)}.`,
});

const renderNotes = ({ branch, text }: Pick<Shown, "branch" | "text">): string =>
  text ? printable(text) : `There are no notes on ${nameBranch(branch)}.`;

export const branchNotes = defineOperation({
  name: "branch-notes",
  summary: "Show or set this branch's free-form notes",
  effect: "write",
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
  // One word, so that `branch-notes clear all` replaces nothing.
  positional: ["text"],
  letters: { branch: "b", append: "a" },
  async run(context, input) {
    const project = context.project();
    const piped = input.text === "-" ? (await context.ui.piped()).trim() : undefined;
    if (piped === "") throw usageError("branch-notes", "Nothing came on standard input.");
    const [text, branch] = [
      newText("branch-notes", { ...input, text: piped ?? input.text }),
      await namedBranch(context, input.branch),
    ];
    if (input.append && !text) throw usageError("branch-notes", "Give the text to append.");
    const old = shown(project, branch, "notes").text;
    if (text && old && !input.append && !text.includes(old))
      context.warn(`That replaced “${clip(oneLine(old), 200)}”; append adds to the notes instead.`);
    if (text && input.append) appendBranchNotes(project, branch, text);
    else if (text !== undefined) writeBranchText(project, branch, "notes", text);
    return shown(project, branch, "notes");
  },
  render(notes, input) {
    if (isReading(input) || !notes.text) return renderNotes(notes);
    return `${input.append ? "Added to" : "Saved"} the notes on ${nameBranch(notes.branch)}: ${plural(notes.text.length, "character")}.`;
  },
});
