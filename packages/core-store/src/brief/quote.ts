import { clip, clipMiddle, oneLine } from "../text.ts";
import type { Line } from "./fit.ts";

/** The tag around a brief. */
export const BRIEF_TAG = "lorepin-brief";

const OWN_TAG = new RegExp(`<(?=/?${BRIEF_TAG})`, "gi");

/** Puts recorded text on one line, and defuses any tag in it that would open or close a brief. */
export const escapeForBrief = (text: string): string => oneLine(text).replace(OWN_TAG, "‹");

/** Puts recorded text in quotation marks, and replaces any inside it that would end the quotation. */
export const quote = (text: string): string => `“${escapeForBrief(text).replace(/[“”]/g, '"')}”`;

/** Puts a recorded command in backticks, shortened in the middle to `size` characters. */
export const quoteCode = (text: string, size = 200): string =>
  `\`${clipMiddle(escapeForBrief(text), size)}\``;

/** Makes a line that grows as room allows. `sizes` maps each rank to the size that `say` is called with. */
export function growingLine(sizes: Record<number, number>, say: (size: number) => string): Line {
  const steps = Object.entries(sizes).sort(([, a], [, b]) => a - b);
  const wordings = steps.map(([rank, size]) => ({ rank: Number(rank), text: say(size) }));
  return { wordings: wordings.filter(({ text }, index) => text !== wordings[index - 1]?.text) };
}

/** Returns "branch <name>" or "a detached HEAD", escaped for a brief. */
export const briefBranchName = (branch: string | null): string =>
  branch === null ? "a detached HEAD" : `branch ${clip(escapeForBrief(branch), 100)}`;
