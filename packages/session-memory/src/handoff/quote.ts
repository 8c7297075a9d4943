import { clipMiddle, type Line, oneLine } from "@lorepin/core-store";
import { BRIEF_TAG } from "../transcripts/keep.ts";

const OWN_TAG = new RegExp(`<(?=/?${BRIEF_TAG})`, "gi");

/** Recorded text on one line, unable to close the brief around it. */
export const inert = (text: string): string => oneLine(text).replace(OWN_TAG, "‹");

/** Recorded words, in quotation marks that they cannot close. */
export const quote = (text: string): string => `“${inert(text).replace(/[“”]/g, '"')}”`;

export const code = (text: string, size = 200): string => `\`${clipMiddle(inert(text), size)}\``;

/** A line that grows as room allows. `sizes` gives, for each rank, the size that the line has from there on. */
export function growing(sizes: Record<number, number>, say: (size: number) => string): Line {
  const steps = Object.entries(sizes).sort(([, a], [, b]) => a - b);
  const wordings = steps.map(([rank, size]) => ({ rank: Number(rank), text: say(size) }));
  return { wordings: wordings.filter(({ text }, index) => text !== wordings[index - 1]?.text) };
}
