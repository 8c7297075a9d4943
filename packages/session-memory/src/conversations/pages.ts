// Pages are filled from the start, so a page keeps its number while its conversation goes on.

import { renderStep } from "./render.ts";
import type { ConversationStep } from "./steps.ts";

const PAGE_CHARACTERS = 12_000;
/** A longer message is cut into parts. Indented, even a part that is all line breaks fits on a page. */
const PART_CHARACTERS = 2000;

/** Cuts a text after a line, or else after a word, and never within a character. */
function partsOf(text: string): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > PART_CHARACTERS) {
    const head = rest.slice(0, PART_CHARACTERS).replace(/[\ud800-\udbff]$/, "");
    const end = [head.lastIndexOf("\n"), head.lastIndexOf(" ")].find((at) => at > PART_CHARACTERS / 2);
    const size = end === undefined ? head.length : end + 1;
    parts.push(rest.slice(0, size));
    rest = rest.slice(size);
  }
  return [...parts, rest];
}

const splitMessage = (step: ConversationStep): ConversationStep[] =>
  step.kind === "message"
    ? partsOf(step.text).map((text, index) => ({ ...step, text, ...(index > 0 && { isContinued: true }) }))
    : [step];

/** Divides steps into pages of a bounded size. There is always at least one page. */
export function paginate(steps: ConversationStep[]): ConversationStep[][] {
  let page: ConversationStep[] = [];
  const pages = [page];
  let room = PAGE_CHARACTERS;
  for (const step of steps.flatMap(splitMessage)) {
    const size = renderStep(step).length + 1;
    if (size > room && page.length > 0) {
      page = [];
      pages.push(page);
      room = PAGE_CHARACTERS;
    }
    room -= size;
    const previous = page.at(-1);
    if (step.kind === "message" && step.isContinued && previous?.kind === "message")
      previous.text += step.text;
    else page.push(step);
  }
  return pages;
}
