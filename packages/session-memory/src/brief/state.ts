// What the brief says of goodbyes, pauses and a model's summary.

import { line, type Section } from "@lorepin/core-store";
import {
  ago,
  briefBranchName,
  clip,
  describePause,
  escapeForBrief,
  growingLine,
  localTime,
  type Pause,
  quote,
} from "@lorepin/core-store/internal";
import type { Narration } from "../sessions/narratives.ts";
import type { GoodbyeMessage } from "../sessions/records.ts";

export function farewellSection(farewells: GoodbyeMessage[], branch: string | null): Section {
  const lines = farewells.map(({ at, message, branch: own }, index) => {
    const lead = `Goodbye message${own === branch ? "" : ` from ${briefBranchName(own)}`}, ${ago(at)}: `;
    return growingLine(
      { [1 + index * 12]: 300, [18 + index * 12]: 1000, 55: 4000 },
      (size) => lead + quote(clip(message, size)),
    );
  });
  return { noun: "goodbye message", lines };
}

/** `workedAt` is when the hand-off's conversation ended: a pause since then may hide newer work. */
export function pauseSection(pauses: Pause[], workedAt = Number.POSITIVE_INFINITY): Section {
  const last = pauses.at(-1);
  if (last?.to === null) {
    const text = `Lorepin has been ${escapeForBrief(describePause(last))}: nothing is recorded, and its writing tools refuse. Only the user should resume it.`;
    return { lines: [line(0, text)] };
  }
  if (!last || last.to < workedAt) return { lines: [] };
  return {
    lines: [
      line(
        15,
        `Nothing was recorded from ${localTime(last.from)} to ${localTime(last.to)}, at the user's wish.`,
      ),
    ],
  };
}

export function narrationSections({ narrative, modelFailure }: Narration): Section[] {
  if (!narrative)
    return modelFailure
      ? [{ lines: [line(20, `No model summary: ${clip(escapeForBrief(modelFailure), 300)}`)] }]
      : [];
  const listed = (heading: string, noun: string, items: string[], rank: number): Section => ({
    heading,
    noun,
    lines: items.map((item, index) => line(rank + index * 2, quote(item))),
  });
  return [
    {
      lines: [
        growingLine(
          { 20.5: 400, 41: 1200 },
          (size) => `A model's summary of that work: ${quote(clip(narrative.summary, size))}`,
        ),
      ],
    },
    listed("Decisions, as that model saw them:", "decision", narrative.decisions, 25),
    listed("Open questions, as that model saw them:", "question", narrative.openQuestions, 26),
  ];
}
