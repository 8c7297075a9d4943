// The store's copy of a team note is redacted. Its [redacted] marks must never be written back to the team's file.

import { redact, refusal } from "@lorepin/core-store";
import { oneLine } from "@lorepin/core-store/internal";
import { type Note, type NoteTexts, textsOf } from "../note.ts";

const marksIn = (text: string): number => text.split("[redacted]").length - 1;

/** Whether a secret was taken out of the note, or is still in one that was stored before the rules knew it. */
export const hasRedaction = (note: NoteTexts): boolean =>
  textsOf(note).some((text) => marksIn(redact(text)) > 0);

function itemsOf(changed: string[], stored: string[], written: string[]): string[] {
  if (JSON.stringify(changed) === JSON.stringify(stored)) return written;
  return stored.length === written.length ? changed.map((it) => written[stored.indexOf(it)] ?? it) : changed;
}

/** The `changed` note, with the file's own words wherever it does not differ from the `stored` copy. */
export function withUnredactedTexts(changed: Note, stored: NoteTexts, written: NoteTexts): Note {
  const pick = <Name extends "text" | "why" | "answer">(name: Name): NoteTexts[Name] =>
    (changed[name] === stored[name] ? written : changed)[name];
  const note = {
    ...changed,
    text: pick("text"),
    why: pick("why"),
    answer: pick("answer"),
    alternatives: itemsOf(changed.alternatives, stored.alternatives, written.alternatives),
    tags: itemsOf(changed.tags, stored.tags, written.tags),
  };
  if (marksIn(textsOf(note).join()) <= marksIn(textsOf(written).join())) return note;
  throw refusal(
    `The new words hold [redacted] or what looks like a secret, so ${oneLine(changed.file ?? "")} was left as it is.`,
    "Leave that out, or edit the file itself.",
  );
}
