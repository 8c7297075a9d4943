import { oneLine } from "@lorepin/core-store/internal";
import type { FileRisk, Relations } from "../graph/relations.ts";
import type { CoChange } from "../history/commits.ts";
import type { SourceFile } from "../indexing/sources.ts";
import { dependenciesOf, exportsOf, type Outline } from "../outline/outline.ts";
import { headerLine, listLine, outlineLines } from "../outline/render.ts";
import { LARGE_FILE_BYTES } from "../seen.ts";
import type { FileSummary } from "../summaries/store.ts";

/** A file's outline, plus its risk and its stored summary. */
export interface FileDescription extends Outline {
  path: string;
  /** In characters. */
  size: number;
  exports: string[];
  dependencies: string[];
  risk: FileRisk;
  summary: FileSummary | null;
}

export interface RelatedFiles {
  importers: string[];
  changesWith: CoChange[];
}

export const isLarge = ({ text }: SourceFile): boolean => text.length > LARGE_FILE_BYTES;

/** Combines a file's outline with what the rest of the repository shows about the file, if that is known. */
export function describe(
  { path, text }: SourceFile,
  outline: Outline,
  relations: Relations | undefined,
  summary?: FileSummary,
): FileDescription {
  return {
    path,
    size: text.length,
    ...outline,
    exports: exportsOf(outline),
    dependencies: dependenciesOf(outline),
    risk: relations?.riskOf(path, outline.sensitive) ?? {
      level: "unknown",
      reasons: ["the index is not up to date", ...outline.sensitive],
    },
    summary: summary ?? null,
  };
}

export function purposeLines(purpose: string | null, summary: FileSummary | null | undefined): string[] {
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

/** Renders a description as text. Unless `isFull`, minor symbols are dropped to keep it short. */
export function renderDescription(description: FileDescription, isFull = false): string {
  const { path, purpose, summary, risk, size } = description;
  return [
    headerLine(path, description),
    ...purposeLines(purpose, summary),
    `Risk: ${risk.level} (${risk.reasons.join(", ")})`,
    ...outlineLines(description, isFull ? undefined : size),
  ].join("\n");
}

export function relatedLines({ importers, changesWith }: RelatedFiles, max: number): string[] {
  const coChanges = changesWith.map(
    ({ path, together, outOf }) => `${path} (${together} of ${outOf} commits)`,
  );
  return [...listLine("Imported by", importers, max), ...listLine("Usually changes with", coChanges, max)];
}
