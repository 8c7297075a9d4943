import { formatCount, oneLine, plural } from "@lorepin/core-store/internal";
import type { CodeMap } from "../code-map.ts";
import { SKIP_REASONS, type SkipReason } from "../indexing/sources.ts";
import { listLine } from "../outline/render.ts";
import type { SummaryPlan, SummaryRun } from "../summaries/model.ts";
import type { SidecarReport } from "../summaries/sidecars.ts";

export interface SummaryEstimate extends Omit<SummaryPlan, "paths"> {
  model: string;
  files: number;
  /** Null if the model's price is not known. */
  usd: number | null;
  /** What is left of today's budget. */
  budgetTokens: number;
}

export interface IndexReport {
  files: number;
  /** Files that are new or have another text, and how many of them had to be parsed. */
  updated: number;
  parsed: number;
  removed: number;
  commits: number;
  /** The paths that were left out, by reason. */
  leftOut: Partial<Record<SkipReason, string[]>>;
  estimate?: SummaryEstimate;
  summaries?: SummaryRun & { left: number };
  sidecars?: SidecarReport;
}

export function reportOf({ files, refresh, commits }: CodeMap): IndexReport {
  const { rows, updated, parsed, removed } = refresh;
  const leftOut: IndexReport["leftOut"] = {};
  for (const [reason, skipped] of Map.groupBy(rows, ({ reason }) => reason))
    if (reason) leftOut[reason] = skipped.map(({ path }) => path);
  return { files: files.length, updated, parsed, removed, commits: commits.length, leftOut };
}

function describeCost(usd: number | null): string {
  if (usd === null) return "a price that Lorepin does not know";
  if (usd === 0) return "no charge";
  return usd < 0.01 ? "less than $0.01" : `about $${usd.toFixed(2)}`;
}

export function renderEstimate(estimate: SummaryEstimate): string {
  const { model, files, cached, inputTokens, outputTokens, usd, budgetTokens } = estimate;
  if (files === 0) return `Nothing is left to summarise; ${plural(cached, "file")} had a summary already.`;
  const tokens = `${formatCount(inputTokens)} tokens in and ${formatCount(outputTokens)} out`;
  const covered = Math.floor((files * budgetTokens) / (inputTokens + outputTokens));
  return [
    `Summarising ${plural(files, "file")} with ${oneLine(model)} takes an estimated ${tokens}, at ${describeCost(usd)}.`,
    ...(cached > 0 ? [`${plural(cached, "other")} had a summary already.`] : []),
    ...(covered < files
      ? [
          `What is left of today's budget (llm.dailyTokens) covers about ${covered}; the next run goes on from there.`,
        ]
      : []),
  ].join("\n");
}

function summaryLines({ written, left, failures, stoppedBy }: SummaryRun & { left: number }): string[] {
  return [
    `Summarised ${plural(written, "file")}${left > 0 ? `; ${left} left for the next \`lorepin index --ai\`` : ""}.`,
    ...failures.slice(0, 5).map(({ path, reason }) => `${oneLine(path)}: ${reason}`),
    ...(stoppedBy ? [stoppedBy] : []),
  ];
}

export function renderReport({ files, updated, removed, leftOut, summaries, sidecars }: IndexReport): string {
  const changes = [
    ...(updated > 0 ? [`${updated} new or changed`] : []),
    ...(removed > 0 ? [`${removed} removed`] : []),
  ];
  const reasons = (Object.keys(SKIP_REASONS) as SkipReason[]).flatMap((reason) => {
    const paths = leftOut[reason] ?? [];
    return listLine(`  ${paths.length} ${SKIP_REASONS[reason]}`, paths, 2);
  });
  return [
    `Indexed ${plural(files, "file")} (${changes.join(", ") || "nothing changed"}).`,
    ...(reasons.length > 0 ? [`Left out ${Object.values(leftOut).flat().length}:`, ...reasons] : []),
    ...(summaries ? summaryLines(summaries) : []),
    ...(sidecars
      ? [`Wrote ${plural(sidecars.written, "sidecar")}; ${sidecars.unchanged} needed no change.`]
      : []),
    ...listLine("Left alone, since they are not sidecars", sidecars?.foreign ?? [], 5),
  ].join("\n");
}
