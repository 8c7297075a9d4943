import { digest } from "@lorepin/core-store/internal";
import type { CodePlace, Fingerprint } from "@lorepin/summarizer/internal";

/** The kinds that a note can have. */
export const NOTE_KINDS = ["fact", "decision", "discovery", "milestone", "question"] as const;
export const NOTE_STATES = ["current", "changed", "gone"] as const;

export type NoteKind = (typeof NOTE_KINDS)[number];
export type NoteState = (typeof NOTE_STATES)[number];

/** A place in the code, as it was when the note was written or last confirmed. */
export interface Anchor extends CodePlace, Fingerprint {
  /** The commit that was checked out then. */
  base: string | null;
  /** The anchor was detected in the note's text, and not chosen. */
  isDetected?: boolean;
}

/** Where an anchor's code is now. If the code is gone, `print` is undefined and `path` is its last known path. */
export interface AnchorLocation {
  path: string;
  print: string | undefined;
}

export interface NoteOrigin {
  by: "user" | "agent" | "team";
  session?: string;
  branch?: string | null;
  author?: string;
}

/** What a note says. */
export interface NoteWords {
  text: string;
  why: string | null;
  alternatives: string[];
  answer: string | null;
}

/** A note. It is stored as JSON in this shape, so fields may be added, but not renamed or removed. */
export interface Note extends NoteWords {
  id: string;
  kind: NoteKind;
  tags: string[];
  /** The note appears in every brief. */
  isPinned: boolean;
  anchors: Anchor[];
  /** The ids of the notes that it supersedes. */
  replaces: string[];
  origin: NoteOrigin;
  /** ISO 8601. */
  createdAt: string;
  updatedAt: string;
  /** The path of its team file, relative to the root, or null if it is not shared. */
  file: string | null;
  /** This is the user's copy of a note they shared. It follows the file, until it is edited where the file is missing. */
  isMirror?: boolean;
}

export const isFolder = ({ path }: CodePlace): boolean => path.endsWith("/");
/** Returns `path` or `path#symbol`. */
export const placeName = ({ path, symbol }: CodePlace): string => (symbol ? `${path}#${symbol}` : path);
export const anchorKey = (anchor: Anchor): string => `${placeName(anchor)} ${anchor.print}`;

/** A note is filed under its first anchor, so the places that were chosen come before those that it only mentions. */
export const chosenFirst = (anchors: Anchor[]): Anchor[] =>
  anchors.toSorted((a, b) => Number(a.isDetected === true) - Number(b.isDetected === true));

/** Keeps the last anchor for each place. */
export const distinctAnchors = (anchors: Anchor[]): Anchor[] =>
  chosenFirst([...new Map(anchors.map((it) => [placeName(it), it])).values()]);

/** A digest that ignores spacing, a final full stop, and the case of everything outside backticks. */
export function noteTextKey(text: string): string {
  const parts = text
    .normalize()
    .trim()
    .replace(/[.。]$/, "")
    .replace(/\s+/g, " ")
    .split("`");
  return digest(parts.map((part, index) => (index % 2 ? part : part.toLowerCase())).join(""));
}

/** Lists a note's text, reason, alternatives and answer, without the empty ones. */
export const noteWordsOf = ({ text, why, alternatives, answer }: NoteWords): string[] =>
  [text, why ?? "", ...alternatives, answer ?? ""].filter(Boolean);

/** All free-text fields of a note. */
export type NoteTexts = NoteWords & Pick<Note, "tags">;

export const textsOf = (note: NoteTexts): string[] => [...noteWordsOf(note), ...note.tags];
