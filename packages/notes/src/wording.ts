// Renders notes as text. A stale note is always marked as stale before its text.
import { clip, escapeForBrief, oneLine, quote, shortSha } from "@lorepin/core-store/internal";
import { type NoteWords, placeName } from "./note.ts";
import type { CheckedAnchor, CheckedNote } from "./state/checker.ts";

/** Describes an anchor and its state, such as "src/cart.ts#total was changed in 1a2b3c4 “Round down”". */
export function describeAnchor(anchor: CheckedAnchor): string {
  const name = escapeForBrief(clip(placeName(anchor), 200));
  const from = anchor.movedFrom ? ` (moved from ${escapeForBrief(clip(anchor.movedFrom, 120))})` : "";
  if (anchor.state === "current") return name + from;
  if (anchor.isOnlyCited) return `${name} does not exist in this checkout`;
  if (anchor.isUnchecked) return `${name} may have changed (its file was not compared)`;
  if (!anchor.commit && !anchor.isUncommitted)
    return `${name}${from} ${anchor.state === "gone" ? "is not in this checkout" : "differs from the code it was noted on"}`;
  const { commit } = anchor;
  const where = commit ? `${shortSha(commit.sha)} ${quote(clip(commit.subject, 60))}` : "the working tree";
  return `${name}${from} was ${anchor.state === "gone" ? "removed" : "changed"} in ${where}`;
}

/** Returns the anchors that give a stale note its state. */
export const staleAnchors = ({ anchors, state }: CheckedNote): CheckedAnchor[] =>
  state === "current" ? [] : anchors.filter((anchor) => anchor.state === state);

/** Returns the note's kind, and for a question also whether it is open or answered. */
export function noteKindLabel({ kind, answer }: Pick<CheckedNote, "kind" | "answer">): string {
  return kind === "question" ? `${answer ? "answered" : "open"} question` : kind;
}

/** Renders the text, then the answer and the reason, in about `size` characters. */
export function renderNoteWords({ text, why, answer }: NoteWords, size: number): string {
  const parts = [quote(clip(text, answer ? size / 2 : size))];
  const room = (): number => size - parts.join(" ").length;
  if (answer) parts.push(`Answer: ${quote(clip(answer, Math.max(room(), size / 2)))}`);
  if (why && room() > 40) parts.push(`Why: ${quote(clip(why, room()))}`);
  return parts.join(" ");
}

/** One line for an agent, of about `size` characters besides its anchors. */
export function renderNote(note: CheckedNote, size: number): string {
  const [stale] = staleAnchors(note);
  const label = `${noteKindLabel(note)} ${oneLine(note.id)}${note.file ? ", team" : ""}`;
  if (stale)
    return `STALE (${note.state}), ${describeAnchor(stale)}. It said (${label}): ${renderNoteWords(note, size)}`;
  const places = note.anchors.slice(0, 2).map((anchor) => escapeForBrief(clip(placeName(anchor), 120)));
  return `${renderNoteWords(note, size)} (${label}${places.length > 0 ? `, on ${places.join(", ")}` : ""})`;
}
