// Shortens text by choosing whole sentences. Nothing is reworded, so a quotation stays a quotation.

import { clip, oneLine } from "@lorepin/core-store/internal";
import type { Handoff } from "./handoff.ts";
import { anyWord, CORRECTING, goalOf } from "./requests.ts";

/** Words that mark what is still open, or a choice and its reason. */
const OPEN_OR_DECIDED = anyWord(
  "remain(?:s|ing)?|next|to-?dos?|not yet|still|left|open|follow-?ups?|fail(?:s|ed|ing)?|blocked|gaps?|caveats?",
  "note|however|instead|because|decided?|unless|couldn't|did(?:n't| not)|have(?:n't| not)",
);
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)])\s/;
/** A letter or digit of any script, roughly: compiling `\p{L}` costs the start hook a millisecond each time. */
const WORD = /[\w\u00c0-\u1fff\u3040-\ud7ff]/;
const GAP = " … ";
const WORTH_A_GAP = 3;

interface ScoredSentence {
  text: string;
  index: number;
  score: number;
}

/** Returns a reply's prose, without code blocks, tables, emphasis and local links, which mean little out of context. */
export function plainReply(markdown: string): string {
  const prose = markdown
    .split("```")
    .filter((_, index) => index % 2 === 0)
    .join("…\n")
    .replace(/^[ \t]*(?:\|.*|-{3,})$/gm, "")
    .replace(/\[([^\]\n]{1,200})\]\(([^)\s]{1,500})\)/g, (_all, label, url) =>
      url.startsWith("http") ? url : label,
    )
    .replace(/^#{1,6} (.*?):?$/gm, "$1:")
    .replace(/(?<![\w/*])\*\*([^*\n]{1,300})\*\*/g, "$1");
  return WORD.test(prose) ? prose.trim() : markdown;
}

function sentencesOf(text: string, keywords: RegExp): ScoredSentence[] {
  const sentences: ScoredSentence[] = [];
  let isUnderKeyword = false;
  // Text that was wrapped by hand goes on in the next line.
  const lines = text.replace(/(?<=[\w,])[ \t]{0,8}\r?\n[ \t]{0,8}(?=[a-z(`])/g, " ").split("\n");
  for (const line of lines.filter((it) => WORD.test(it))) {
    // The items under "Still to do:" matter as much as that line.
    if (!LIST_ITEM.test(line)) isUnderKeyword = line.trimEnd().endsWith(":") && keywords.test(line);
    const parts = oneLine(line).split(/(?<=\D[.!?]) (?=[^a-z])|(?<=[。！？])/);
    for (const part of parts) {
      const score = (isUnderKeyword || keywords.test(part) ? 4 : 0) + (part.endsWith("?") ? 3 : 0);
      sentences.push({ text: part, index: sentences.length, score });
    }
  }
  return sentences;
}

function choose(sentences: ScoredSentence[], size: number): string {
  const chosen: ScoredSentence[] = [];
  let left = size - GAP.length;
  for (const sentence of sentences.toSorted((a, b) => b.score - a.score || a.index - b.index)) {
    const text = chosen.length === 0 ? clip(sentence.text, left) : sentence.text;
    // A sentence that is chosen only because it fits must at least follow on from one that is there.
    const followsOn =
      sentence.score >= WORTH_A_GAP || chosen.some(({ index }) => index === sentence.index - 1);
    if (text.length > left || !followsOn) continue;
    chosen.push({ ...sentence, text });
    left -= text.length + GAP.length;
  }
  chosen.sort((a, b) => a.index - b.index);
  const joined = chosen.map(({ text, index }, at) =>
    index === (chosen[at - 1]?.index ?? -1) + 1 ? ` ${text}` : GAP + text,
  );
  const isCutAtEnd = chosen.at(-1)?.index !== sentences.length - 1 && !joined.at(-1)?.endsWith("…");
  return (joined.join("") + (isCutAtEnd ? GAP : "")).trim();
}

function condense(
  text: string,
  size: number,
  keywords: RegExp,
  bonus: { first: number; last: number },
): string {
  const whole = oneLine(text);
  const sentences = whole.length > size ? sentencesOf(text, keywords) : [];
  const [first, last] = [sentences[0], sentences.at(-1)];
  if (!first || !last) return clip(whole, size);
  first.score += bonus.first;
  last.score += bonus.last;
  return choose(sentences, size);
}

/** A request keeps its opening and the rules it sets. */
export const condenseRequest = (text: string, size: number): string =>
  condense(text, size, CORRECTING, { first: 20, last: 2 });

/** A report keeps its opening, its close and what it leaves open. */
export const condenseReport = (text: string, size: number): string =>
  condense(text, size, OPEN_OR_DECIDED, { first: 20, last: 3 });

/** A proposal keeps its end, which has the question that a "yep" answers. */
export const condenseProposal = (text: string, size: number): string =>
  condense(text, size, /\?|\b(?:shall|should|want me|recommend|suggest|propose|option)\b/i, {
    first: 2,
    last: 20,
  });

/** Returns what was asked, and what the agent last said of its work, each in about `size` characters. */
export function goalAndReport(
  handoff: Handoff,
  size: number,
): { goal: string | null; report: string | null } {
  const goal = goalOf(handoff);
  const report = handoff.reports.findLast(({ worked }) => worked) ?? handoff.reports.at(-1);
  return {
    goal: goal ? condenseRequest(goal.text, size) : null,
    report: report ? condenseReport(report.text, size) : null,
  };
}
