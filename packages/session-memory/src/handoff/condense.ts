// Shortens text to a run of whole sentences with at most one cut. Nothing is reworded, so a quotation stays one.
import { clip, oneLine } from "@lorepin/core-store/internal";
import { type Handoff, mainReport } from "./handoff.ts";
import { anyWord, goalOf } from "./requests.ts";
import { joinSentences, type Sentence, sentencesOf } from "./sentences.ts";

/** Words that mark what is still open. */
const STILL_OPEN = anyWord(
  "remain(?:s|ing)|next steps?|to-?dos?|not yet|still|left to|follow-?ups?|blocked|gaps?|caveats?|note|however",
  "couldn't|did(?:n't| not)|have(?:n't| not)|(?:not|un) ?(?:committed|pushed|tested)|want me|you'll need",
);
/** A sentence that gives an order for good. */
const RULE = /^(?:(?:please|and|but|also),? )*(?:never|always|from now on)\b/i;
/** Two plain words or a character of a script without spaces, at the start. A line of a log or of code starts otherwise. */
const PROSE = /^(?!at )[A-Za-z\u00c0-\u1fff'’]+,? [A-Za-z\u00c0-\u1fff'’]+[ ,.?!]|^[\u3040-\ud7ff]/;
/** The headings under which a plan says what it is for. */
export const PURPOSE =
  /^(?:context|background|goals?|purpose|objective|summary|overview|problem|motivation|why)\b/i;
/** The headings that any plan has. */
const USUAL_PART = /^(?:(?:critical |key )?files?|changes|implementation|steps|verif\w+|test\w*|not)\b/i;
/** Longer code is not worth its room in a shortened text. */
const MAX_CODE = 160;
/** A first sentence may be this much over the size, which reads better than cutting it. */
const SLACK = 1.3;

/** The first sentences that fit. */
function fitting(sentences: Sentence[], size: number): Sentence[] {
  let used = 0;
  const end = sentences.findIndex(({ text, kind }) => {
    used += text.length + 2;
    return used > size || (kind === "code" && text.length > MAX_CODE);
  });
  return end < 0 ? sentences : sentences.slice(0, end);
}

/** The opening that fits. It never ends with a heading or another line that only announces what was cut. */
function openingOf(sentences: Sentence[], size: number): Sentence[] {
  const run = fitting(sentences, size);
  return run.slice(0, run.findLastIndex(({ text }) => !text.endsWith(":")) + 1);
}

/** The closing that fits, from the first sentence that `matters`, or nothing if none does. */
function closingOf(
  sentences: Sentence[],
  size: number,
  matters: (sentence: Sentence) => boolean,
): Sentence[] {
  const run = fitting(sentences.toReversed(), size).reverse();
  const start = run.findIndex(matters);
  return start < 0 ? [] : run.slice(start);
}

/** Chooses a later run of sentences to quote after the cut, in about `size` characters. */
type LaterRun = (sentences: Sentence[], size: number) => Sentence[];

/** Keeps the opening, and gives up to half of the size to a later run. */
function shorten(sentences: Sentence[], size: number, laterRun: LaterRun = () => []): string {
  const whole = joinSentences(sentences);
  if (whole.length <= size) return whole;
  const closing = laterRun(sentences.slice(Math.max(1, fitting(sentences, size / 2).length)), size / 2);
  const rest = closing[0] ? sentences.slice(0, sentences.indexOf(closing[0])) : sentences;
  const room = size - joinSentences(closing).length;
  const [opening, longer] = [openingOf(rest, room), openingOf(rest, room * SLACK)];
  // An opening as short as "Done." says nothing, so the next sentence is taken even if it must be cut.
  const isEnough = (run: Sentence[]): boolean =>
    joinSentences(run).length >= room / 4 ||
    (run.length > 0 && rest[fitting(rest, room).length]?.kind === "code");
  // Before a later run, even "I get this error:" is better than a part of the log.
  const kept =
    [opening, longer].find(isEnough) ??
    (closing.length > 0 && rest[0] && rest[0].text.length <= room ? fitting(rest, room) : undefined);
  // Where the opening reaches the later run, nothing is cut between them.
  if (kept?.length === rest.length) {
    const run = [...kept, ...closing];
    return joinSentences(run) + (run.length < sentences.length ? " …" : "");
  }
  const head = kept ? `${joinSentences(kept)} …` : clip(joinSentences(rest), room);
  return `${head} ${joinSentences(closing)}`.trim();
}

/** The sentence at `start` that fits, with the list that it announces. */
function pointAt(sentences: Sentence[], start: number, size: number): Sentence[] {
  const end = sentences.findIndex(({ kind }, index) => index > start && kind !== "item");
  return openingOf(sentences.slice(start, end < 0 ? undefined : end), size);
}

/** The later run is the first `isPoint` sentence, wherever it is, or else the closing from a sentence that `matters`. */
function condense(
  text: string,
  size: number,
  isPoint: (text: string) => boolean,
  matters: (it: Sentence) => boolean,
): string {
  const laterRun: LaterRun = (rest, room) => {
    const closing = closingOf(rest, room, matters);
    const start = rest.findIndex((it) => it.kind !== "code" && isPoint(it.text));
    const point = start < 0 || closing.includes(rest[start] as Sentence) ? [] : pointAt(rest, start, room);
    return point.length > 0 ? point : closing;
  };
  return shorten(sentencesOf(text), size, laterRun) || clip(oneLine(text), size);
}

/** A report keeps its opening, and what it leaves open. */
export const condenseReport = (text: string, size: number): string =>
  condense(
    text,
    size,
    (it) => it.length <= 60 && it.endsWith(":") && STILL_OPEN.test(it),
    (it) => /[?？]$/.test(it.text) || STILL_OPEN.test(it.text),
  );

/** A report without the question that it closes with, for when that has been settled since. */
export const withoutClosingQuestion = (text: string): string =>
  /[?？]/.test(text.slice(text.lastIndexOf("\n\n"))) && text.includes("\n\n")
    ? text.slice(0, text.lastIndexOf("\n\n"))
    : text;

/** A request keeps its opening, and a rule that it sets or else its closing, where people put what they ask for. */
export const condenseRequest = (text: string, size: number): string =>
  condense(
    text,
    size,
    (it) => RULE.test(it),
    (it) => it.kind !== "code" && PROSE.test(it.text),
  );

/** A proposal keeps its end, which has the question that a "yep" answers. */
export function condenseProposal(text: string, size: number): string {
  const sentences = sentencesOf(text);
  const whole = joinSentences(sentences);
  if (whole.length <= size) return whole;
  const closing = [
    closingOf(sentences, size, ({ startsParagraph, kind }) => startsParagraph && kind === "prose"),
    closingOf(sentences, size * SLACK, () => true),
  ].find((run) => run.length > 0);
  return closing ? `… ${joinSentences(closing)}` : condenseReport(text, size);
}

/** Whether a message is a plan: it says so in its title, or in a line before that. */
export const isPlan = (text: string): boolean =>
  /^(?:.{0,60}\bplan:\s*\n\s*#{1,3} |#{1,3} .{0,80}\bplan\b)/i.test(text);

/**
 * A plan's title and what it says of its purpose, or `undefined` for a text that does not open with a title. With
 * `isWhole` the purpose runs on into the steps.
 */
export function planOutline(
  text: string,
  size: number,
  isWhole = false,
): { title: string; purpose: string } | undefined {
  const sentences = /^(?:.{0,80}:\s*\n\s*)?#{1,3} /.test(text) ? sentencesOf(text) : [];
  const at = sentences.findIndex(({ kind }) => kind === "heading");
  const title = sentences[at]?.text.replace(/^Plan: |:$/g, "");
  if (!title || (/^\w+$/.test(title) && PURPOSE.test(title))) return undefined;
  const body = sentences.slice(at + 1);
  const named = body.findIndex(({ kind, text }) => kind === "heading" && PURPOSE.test(text));
  const start = body.findIndex(({ kind }, index) => kind !== "heading" && index > named);
  const end = body.findIndex(({ kind }, index) => kind === "heading" && index > start);
  // A plan that goes straight into its parts is summed up by their headings.
  const parts = body
    .filter(({ kind, text }) => kind === "heading" && !USUAL_PART.test(text))
    .map((it): Sentence => ({ text: it.text.replace(/:$/, ""), kind: "item", startsParagraph: false }));
  const section = start < 0 ? [] : body.slice(start, end < 0 ? undefined : end);
  const purpose = isWhole ? body : named < 0 && start > 0 && parts.length > 1 ? parts : section;
  return { title: clip(title, 200), purpose: shorten(purpose, size) };
}

/** Returns what was asked, and what the agent said of its work, each in about `size` characters. */
export function goalAndReport(
  handoff: Handoff,
  size: number,
): { goal: string | null; report: string | null } {
  const [goal, report] = [goalOf(handoff), mainReport(handoff)];
  const plan = goal && isPlan(goal.text) && planOutline(goal.text, size / 2);
  const asked = plan
    ? [plan.title, plan.purpose].filter(Boolean).join(": ")
    : goal && condenseRequest(goal.text, size);
  return { goal: asked ?? null, report: report ? condenseReport(report.text, size) : null };
}
