import { clip, clipMiddle, oneLine } from "../text.ts";
import type { Line } from "./fit.ts";

/** The tag around a brief. */
export const BRIEF_TAG = "lorepin-brief";

const OWN_TAG = new RegExp(`<(?=/?${BRIEF_TAG})`, "gi");

/** Recorded text on one line, unable to close the brief around it. */
export const escapeForBrief = (text: string): string => oneLine(text).replace(OWN_TAG, "‹");

/** Recorded words, in quotation marks that they cannot close. */
export const quote = (text: string): string => `“${escapeForBrief(text).replace(/[“”]/g, '"')}”`;

export const quoteCode = (text: string, size = 200): string =>
  `\`${clipMiddle(escapeForBrief(text), size)}\``;

/** A line that grows as room allows. `sizes` gives, for each rank, the size that the line has from there on. */
export function growingLine(sizes: Record<number, number>, say: (size: number) => string): Line {
  const steps = Object.entries(sizes).sort(([, a], [, b]) => a - b);
  const wordings = steps.map(([rank, size]) => ({ rank: Number(rank), text: say(size) }));
  return { wordings: wordings.filter(({ text }, index) => text !== wordings[index - 1]?.text) };
}

/** A branch's name as the brief says it. */
export const briefBranchName = (branch: string | null): string =>
  branch === null ? "a detached HEAD" : `branch ${clip(escapeForBrief(branch), 100)}`;
