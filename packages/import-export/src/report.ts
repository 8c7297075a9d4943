import { clip, type MergeConflict, oneLine } from "@lorepin/core-store/internal";
import type { ImportCounts } from "./merge-staged.ts";

export interface ImportResult {
  source: string;
  dryRun: boolean;
  counts: ImportCounts;
  /** What was skipped. Each item names a file, and a line where it can. */
  unreadable: string[];
  advice: string[];
}

export const hasChanges = ({ counts }: Pick<ImportResult, "counts">): boolean =>
  Object.values(counts).some(
    ({ added, changed, removed, conflicts }) => added + changed + removed > 0 || conflicts,
  );

const quoted = (value: string): string => (value ? `“${clip(oneLine(value), 120)}”` : "an empty value");

function conflictLine({ kind, id, field, kept, lost }: MergeConflict): string {
  const subject = `  ${kind} ${oneLine(id)}`;
  if (lost === null) return `${subject}: removed on one side and edited on the other, so it stays`;
  if (kept === null)
    return `${subject}: removed, although it may have been edited; its ${field} was ${quoted(lost)}`;
  return `${subject}, ${field}: ${quoted(kept)} wins over ${quoted(lost)}`;
}

export function conflictLines({ counts, dryRun }: Pick<ImportResult, "counts" | "dryRun">): string[] {
  const conflicts = Object.values(counts).flatMap((it) => it.conflicts ?? []);
  if (conflicts.length === 0) return [];
  const where = `The losing values ${dryRun ? "would be" : "are"} kept: \`lorepin activity --type conflict\` lists them, in full with --json.`;
  return [
    "Conflicts:",
    ...conflicts.map(conflictLine),
    ...(conflicts.some(({ lost }) => lost !== null) ? [where] : []),
  ];
}

export function renderImportResult(imported: ImportResult): string {
  const { source, dryRun, counts, unreadable, advice } = imported;
  const rows = Object.values(counts).flatMap(({ label, found, added, changed, removed }) => {
    const parts = [
      `${found} found`,
      `${added} new`,
      changed > 0 && `${changed} changed`,
      removed > 0 && `${removed} removed`,
    ];
    return label && found + removed > 0 ? `  ${label.padEnd(24)}${parts.filter(Boolean).join(", ")}` : [];
  });
  const heading = dryRun
    ? `${source} has this, and nothing was changed:`
    : hasChanges(imported)
      ? `Imported from ${source}:`
      : `${source} has nothing new.`;
  const skipped = unreadable.length > 0 ? ["Skipped:", ...unreadable.map((it) => `  ${oneLine(it)}`)] : [];
  return [heading, ...rows, ...conflictLines(imported), ...skipped, ...advice].join("\n");
}
