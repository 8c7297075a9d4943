import { digest } from "@lorepin/core-store/internal";
import type { CodePlace, Fingerprint } from "@lorepin/summarizer/internal";

export const NOTE_KINDS = ["fact", "decision", "discovery", "milestone", "question"] as const;
export const STATES = ["current", "changed", "gone"] as const;

export type Kind = (typeof NOTE_KINDS)[number];
export type State = (typeof STATES)[number];

/** A place as it was when the note was written or last confirmed. */
export interface Anchor extends CodePlace, Fingerprint {
  /** The commit that was checked out then. */
  base: string | null;
  /** It was taken from the note's words, and goes when they do. */
  isDetected?: boolean;
}

/** Where an anchor's code is now. Without a print it is gone, and the path is the last that its file had. */
export interface Trace {
  path: string;
  print: string | undefined;
}

export interface Origin {
  by: "user" | "agent" | "team";
  session?: string;
  branch?: string | null;
  author?: string;
}

/** What a note says. */
export interface Words {
  text: string;
  why: string | null;
  alternatives: string[];
  answer: string | null;
}

/** It is stored as it is, so only add to it. */
export interface Note extends Words {
  id: string;
  kind: Kind;
  tags: string[];
  /** Every brief tells it. */
  isPinned: boolean;
  anchors: Anchor[];
  /** The ids of the notes that it supersedes. */
  replaces: string[];
  origin: Origin;
  /** ISO 8601. */
  createdAt: string;
  updatedAt: string;
  /** The team's file, from the root. */
  file: string | null;
  /** It is the user's copy of a note that they shared, and follows that file. A change made to it without the file ends this. */
  isMirror?: boolean;
}

export const isFolder = ({ path }: CodePlace): boolean => path.endsWith("/");
export const placeName = ({ path, symbol }: CodePlace): string => (symbol ? `${path}#${symbol}` : path);
export const anchorKey = (anchor: Anchor): string => `${placeName(anchor)} ${anchor.print}`;

/** The same for two texts that differ in spacing, a last full stop, or the case of what is not quoted as code. */
export function textKey(text: string): string {
  const parts = text
    .normalize()
    .trim()
    .replace(/[.。]$/, "")
    .replace(/\s+/g, " ")
    .split("`");
  return digest(parts.map((part, index) => (index % 2 ? part : part.toLowerCase())).join(""));
}

export const wordsIn = ({ text, why, alternatives, answer }: Words): string[] =>
  [text, why ?? "", ...alternatives, answer ?? ""].filter(Boolean);

/** All of a note that people word freely. */
export type Texts = Words & Pick<Note, "tags">;

export const textsOf = (note: Texts): string[] => [...wordsIn(note), ...note.tags];
