// A file's outline, with what the rest of the repository says about the file.

import { oneLine } from "@lorepin/core-store";
import type { Relations, Risk } from "../graph/relations.ts";
import type { Companion } from "../history/history.ts";
import type { Source } from "../indexing/sources.ts";
import { dependenciesOf, exportsOf, type Outline } from "../outline/outline.ts";
import { contentLines, headerLine, listed } from "../outline/render.ts";
import { LARGE } from "../seen.ts";
import type { Summary } from "../summaries/store.ts";

export interface Description extends Outline {
  path: string;
  /** In characters. */
  size: number;
  exports: string[];
  dependencies: string[];
  risk: Risk;
  summary: Summary | null;
}

export interface Related {
  importers: string[];
  changesWith: Companion[];
}

export const isLarge = ({ text }: Source): boolean => text.length > LARGE;

export function describe(
  { path, text }: Source,
  outline: Outline,
  relations: Relations,
  summary?: Summary,
): Description {
  return {
    path,
    size: text.length,
    ...outline,
    exports: exportsOf(outline),
    dependencies: dependenciesOf(outline),
    risk: relations.riskOf(path, outline.sensitive),
    summary: summary ?? null,
  };
}

export function purposeLines(purpose: string | null, summary: Summary | null | undefined): string[] {
  return [
    ...(purpose ? [`Purpose: ${purpose}`] : []),
    ...(summary
      ? [
          `Summary by ${oneLine(summary.author)}: ${summary.text}`,
          ...summary.points.map((point) => `- ${point}`),
        ]
      : []),
  ];
}

export function renderDescription(description: Description, isFull = false): string {
  const { path, purpose, summary, risk, size } = description;
  return [
    headerLine(path, description),
    ...purposeLines(purpose, summary),
    `Risk: ${risk.level} (${risk.reasons.join(", ")})`,
    ...contentLines(description, isFull ? undefined : size),
  ].join("\n");
}

export function relatedLines({ importers, changesWith }: Related, most: number): string[] {
  const companions = changesWith.map(
    ({ path, together, outOf }) => `${path} (${together} of ${outOf} commits)`,
  );
  return [...listed("Imported by", importers, most), ...listed("Usually changes with", companions, most)];
}
