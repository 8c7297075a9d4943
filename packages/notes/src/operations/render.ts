import { shortSessionId } from "@lorepin/clients/internal";
import type { Style } from "@lorepin/core-store";
import { clip, localTime, oneLine, printable } from "@lorepin/core-store/internal";
import type { CheckedNote } from "../state/checker.ts";
import { describeAnchor, noteKindLabel } from "../wording.ts";

const COLOURS = { current: "green", changed: "yellow", gone: "red" } as const;

/** Indents each line that is not empty, and removes characters that cannot be printed. */
export const indented = (text: string, by = "  "): string => printable(text).replace(/^(?=.)/gm, by);

function marksOf(note: CheckedNote): string[] {
  return [
    noteKindLabel(note),
    ...(note.isPinned ? ["pinned"] : []),
    ...(note.file ? ["team"] : []),
    ...(note.replacedBy ? [`superseded by ${note.replacedBy}`] : []),
    ...(note.isRetired ? [note.isMirror ? "removed by the team" : "removed"] : []),
    ...note.tags.map((tag) => `#${oneLine(tag)}`),
  ];
}

function headline(note: CheckedNote, { paint }: Style): string {
  return `${paint("bold", note.id)}  ${paint(COLOURS[note.state], note.state)}  ${paint("dim", marksOf(note).join(", "))}`;
}

const anchorLines = ({ anchors }: CheckedNote, { paint }: Style): string[] =>
  anchors.map((anchor) =>
    paint(anchor.state === "current" ? "dim" : COLOURS[anchor.state], `  @ ${describeAnchor(anchor)}`),
  );

export function renderListedNote(note: CheckedNote, style: Style): string {
  const answer = note.answer ? [`  Answer: ${clip(oneLine(note.answer), 200)}`] : [];
  return [
    headline(note, style),
    `  ${clip(oneLine(note.text), 300)}`,
    ...answer,
    ...anchorLines(note, style),
  ].join("\n");
}

function originOf({ origin: { by, author, session, branch }, createdAt }: CheckedNote): string {
  const who = by === "team" ? oneLine(author ?? "the team") : by === "agent" ? "an agent" : "the user";
  const where = [session && `in conversation ${shortSessionId(session)}`, branch && `on ${oneLine(branch)}`];
  const when = by === "team" ? createdAt.slice(0, 10) : localTime(Date.parse(createdAt));
  return `Written by ${[who, ...where].filter(Boolean).join(" ")}, ${when}`;
}

/** Renders every part of a note, as `notes show` does. */
export function renderWholeNote(note: CheckedNote, style: Style): string {
  const part = (label: string, text: string | null): string[] =>
    text ? [indented(`${label}: ${text}`)] : [];
  return [
    headline(note, style),
    indented(note.text),
    ...part("Why", note.why),
    ...note.alternatives.flatMap((it) => part("Not chosen", it)),
    ...part("Answer", note.answer),
    ...anchorLines(note, style),
    ...part("Supersedes", note.replaces.join(", ")),
    ...part("File", note.file),
    style.paint("dim", `  ${originOf(note)}`),
  ].join("\n");
}
