// How a note is put into words. A stale one always says so before it says anything else.
import { clip, escapeForBrief, oneLine, quote, shortSha } from "@lorepin/core-store/internal";
import { placeName, type Words } from "./note.ts";
import type { CheckedNote, Verdict } from "./state/inspector.ts";

function causeOf({ commit }: Verdict): string {
  if (commit) return `in ${shortSha(commit.sha)} ${quote(clip(commit.subject, 60))}`;
  return "in the working tree";
}

/** Such as "src/cart.ts#total changed in 1a2b3c4 “Round down”". */
export function describeAnchor(anchor: Verdict): string {
  const name = escapeForBrief(clip(placeName(anchor), 200));
  const from = anchor.movedFrom ? ` (moved from ${escapeForBrief(clip(anchor.movedFrom, 120))})` : "";
  if (anchor.state === "current") return name + from;
  if (anchor.isUnchecked) return `${name} may have changed (its file was not compared)`;
  if (!anchor.commit && !anchor.isUncommitted)
    return `${name}${from} ${anchor.state === "gone" ? "is not in this checkout" : "differs from the code it was noted on"}`;
  return `${name}${from} was ${anchor.state === "gone" ? "removed" : "changed"} ${causeOf(anchor)}`;
}

export const staleAnchors = ({ anchors, state }: CheckedNote): Verdict[] =>
  state === "current" ? [] : anchors.filter((anchor) => anchor.state === state);

export function noteKindLabel({ kind, answer }: Pick<CheckedNote, "kind" | "answer">): string {
  return kind === "question" ? `${answer ? "answered" : "open"} question` : kind;
}

/** The text, and the answer and the reason as far as there is room. */
export function renderNoteWords({ text, why, answer }: Words, size: number): string {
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
