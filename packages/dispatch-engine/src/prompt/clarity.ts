// A local model tidies a task's body. The rewrite may lose something, so it is compared with the original.
import { clip, oneLine, toLorepinError } from "@lorepin/core-store/internal";
import type { CallReport, Model } from "@lorepin/llm";
import * as z from "zod";
import type { ClarityResult } from "../queue/report.ts";

const SHORTEST = 50;
/** The body and its rewrite must fit into the model's context together. */
const LONGEST = 12_000;

const SYSTEM =
  "You edit a task that someone wrote for a coding agent. Rewrite it clearly, mend its typos and drop its filler. " +
  "Keep every requirement and prohibition, and every name, path, number and quotation exactly. Add nothing, and do not do the task.";

const QUOTED = /`[^`\n]+`|"[^"\n]+"|“[^”\n]+”|(?<!\S)'[^'\n]+'/g;
const WORD = /[-\p{L}\p{N}_./\\:@#$%=+]+/gu;
/** Matches a word with a digit, a capital after the first letter, or the punctuation of code. */
const LOOKS_LIKE_CODE = /[\p{N}_./\\:@#$=]|.\p{Lu}|^-./u;
const PROHIBITION = /\b(?:no|not|never|without|except|only|avoid|unless|cannot|dont)\b|n['’]t\b/gi;

const wordsOf = (text: string): string[] =>
  (text.match(WORD) ?? []).map((word) => word.replace(/[.:]+$/, ""));

/** Finds file names, symbols, numbers, options, quotations, and capitalised words in the middle of a sentence. */
function namesIn(text: string): { words: string[]; quotations: string[] } {
  const proper = text.match(/(?<=[\p{Ll},] )\p{Lu}\p{L}+(?![-\p{L}\p{N}_/]|\.\S)/gu) ?? [];
  return {
    words: [...wordsOf(text).filter((word) => LOOKS_LIKE_CODE.test(word)), ...proper],
    quotations: (text.match(QUOTED) ?? []).map((it) => it.slice(1, -1)),
  };
}

/** Describes what a rewrite has lost. Returns null if comparing the words finds no loss. */
export function lostIn(original: string, rewrite: string): string | null {
  const { words, quotations } = namesIn(original);
  const kept = new Set(wordsOf(rewrite));
  const missing = [
    ...words.filter((it) => !kept.has(it)),
    ...quotations.filter((it) => !rewrite.includes(it)),
  ];
  if (missing.length > 0) return clip(oneLine([...new Set(missing)].join(", ")), 300);
  const prohibitions = (text: string): number => text.match(PROHIBITION)?.length ?? 0;
  if (prohibitions(rewrite) < prohibitions(original)) return "a prohibition";
  const stems = [...new Set(original.toLowerCase().match(/\p{L}{4,5}/gu))];
  const lower = rewrite.toLowerCase();
  return stems.filter((stem) => lower.includes(stem)).length < stems.length / 2 ? "most of its words" : null;
}

/** Never throws. Without a rewrite the task is sent as it is, and the result says why. */
export async function tidy(
  body: string,
  model: Model,
  call: { signal: AbortSignal; report(end: CallReport): void },
): Promise<ClarityResult> {
  const skipped = (reason: string): ClarityResult => ({ outcome: "skipped", reason, text: null });
  if (body.length < SHORTEST || body.length > LONGEST)
    return skipped(`The body is not between ${SHORTEST} and ${LONGEST} characters.`);
  const schema = z.object({ task: z.string().trim().min(1) });
  const question = { system: SYSTEM, prompt: body, schema, maxTokens: 200 + Math.ceil(body.length / 2) };
  try {
    const { task } = await model.ask({ ...question, signal: call.signal }, call.report);
    const lost = lostIn(body, task);
    return { outcome: lost ? "both" : "tidied", reason: lost && `The rewrite lost ${lost}.`, text: task };
  } catch (error) {
    return skipped(toLorepinError(error).message);
  }
}

export function bodyAfter(body: string, clarity: ClarityResult | null): string {
  if (!clarity?.text) return body;
  return clarity.outcome === "tidied"
    ? clarity.text
    : `${clarity.text}\n\nThat is a rewrite, and it left something out. The original counts:\n\n${body}`;
}
