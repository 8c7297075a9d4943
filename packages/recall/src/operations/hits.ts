import { shortSessionId } from "@lorepin/clients/internal";
import type { Style } from "@lorepin/core-store";
import { clip, localTime, oneLine, quote } from "@lorepin/core-store/internal";
import type { CheckedNote, Notebook } from "@lorepin/notes";
import {
  describeAnchor,
  indented,
  isInEffect,
  noteKindLabel,
  renderNoteWords,
  renderWholeNote,
  staleAnchors,
} from "@lorepin/notes/internal";
import { conversationsByCommit } from "@lorepin/session-memory/internal";
import type { ItemKind, RecallItem } from "../item.ts";
import { snippetOf } from "../snippet.ts";

const SNIPPET = 320;
const NEIGHBOUR = 1200;
/** A reply can be far longer, and would fill an agent's context. */
const TOOL_MESSAGE = 8000;

export interface RecallHit extends Pick<RecallItem, "id" | "kind" | "label" | "text" | "branch" | "session"> {
  /** ISO 8601. */
  at: string;
  /** Scores are only comparable within one search. */
  score: number;
  /** The id that opens its conversation at the right place, if it has one. */
  opens?: string;
  /** Set for a note. */
  state?: CheckedNote["state"];
  note?: CheckedNote;
  /** Set in a search of all projects. */
  project?: { name: string; root: string };
}

/** Turns items into hits, and checks the notes among them against the code. */
export async function hitsOf(
  book: Notebook,
  items: (RecallItem & { score?: number })[],
): Promise<RecallHit[]> {
  const notes = items
    .flatMap(({ kind, id }) => (kind === "note" && book.notes.get(id)) || [])
    .filter(isInEffect);
  const checked = new Map((await book.check(notes)).map((note) => [note.id, note]));
  const commitOf = conversationsByCommit(book.project.store);
  const opensOf = (kind: ItemKind, id: string, session: string | null): string | undefined => {
    if (kind === "commit") return commitOf(id);
    return kind === "message" || kind === "handoff" ? id : (session ?? undefined);
  };
  return items.flatMap(({ id, kind, label, text, at, branch, session, score = 0 }): RecallHit[] => {
    const rounded = Number(score.toFixed(3));
    const hit = { id, kind, label, text, at: new Date(at).toISOString(), branch, session, score: rounded };
    if (kind !== "note") return [{ ...hit, opens: opensOf(kind, id, session) }];
    const note = checked.get(id);
    // Drop a withheld note, since a match with the query would reveal something of its text.
    return note && !note.isWithheld ? [{ ...hit, state: note.state, note }] : [];
  });
}

function heading(
  { id, kind, label, at, branch, session, note, project }: RecallHit,
  { paint }: Style,
): string {
  const what = note
    ? `note, ${noteKindLabel(note)}${note.file ? ", team" : ""}`
    : [...new Set([kind, oneLine(label).replace(/^in_(?=progress$)/, "in ")])].filter(Boolean).join(", ");
  const where = [
    branch && `on ${clip(oneLine(branch), 60)}`,
    session && `conversation ${shortSessionId(session)}`,
    project && `in ${clip(oneLine(project.name), 40)} (${oneLine(project.root)})`,
  ];
  return `${paint("bold", id)}  ${paint("dim", [what, localTime(Date.parse(at)), ...where].filter(Boolean).join(", "))}`;
}

function noteLines(note: CheckedNote, query: string, { paint }: Style): string[] {
  const words = renderNoteWords({ ...note, text: snippetOf(note.text, query, SNIPPET) }, 2 * SNIPPET);
  const stale = staleAnchors(note).slice(0, 2).map(describeAnchor).join("; ");
  if (stale) return [paint("yellow", `  STALE (${note.state}), ${stale}. It said:`), `  ${words}`];
  const places = note.anchors.slice(0, 3).map(describeAnchor).join(", ");
  return [`  ${words}`, ...(places ? [paint("dim", `  Current, on ${places}`)] : [])];
}

export function renderHits(hits: RecallHit[], query: string, style: Style): string[] {
  return hits.flatMap((hit) => [
    heading(hit, style),
    ...(hit.note ? noteLines(hit.note, query, style) : [`  ${quote(snippetOf(hit.text, query, SNIPPET))}`]),
  ]);
}

/** Renders the hit with this id in full, and its neighbours clipped. A tool gets only the start of a long message. */
export function renderAround(hits: RecallHit[], id: string, style: Style, isToolCall = false): string {
  const render = (hit: RecallHit): string => {
    const block = (text: string): string => `${heading(hit, style)}\n${indented(text, "  │ ")}`;
    if (hits.length > 1 && hit.id !== id) return block(clip(hit.text, NEIGHBOUR));
    if (!isToolCall || hit.kind !== "message" || hit.text.length <= TOOL_MESSAGE) return block(hit.text);
    return `${block(clip(hit.text, TOOL_MESSAGE))}\nTo read all of it, pass ${hit.id} as conversation.`;
  };
  return hits.map((hit) => (hit.note ? renderWholeNote(hit.note, style) : render(hit))).join("\n");
}
