// The usage report as text.

import type { Style } from "@lorepin/core-store";
import {
  clipMiddle,
  formatCount,
  formatDuration,
  formatRoughly,
  formatTable,
  oneLine,
  percent,
  plural,
} from "@lorepin/core-store/internal";
import { type CallTotals, formatCost, promptTokens, REASONS } from "./figures.ts";
import type { UsageSummary } from "./report.ts";

const MAX_DAYS = 7;
const MAX_FILES = 8;

const name = (text: string, size = 30): string => clipMiddle(oneLine(text), size);

/** `field` holds the label of each group. */
function callTable<Field extends string>(
  headings: [string, string],
  groups: (CallTotals & Record<NoInfer<Field>, string>)[],
  field: Field,
  total?: CallTotals,
): string {
  const isTimed = groups.some((it) => it.meanLatencyMs !== null);
  const cells = (label: string, it: CallTotals): string[] => [
    name(label),
    formatCount(it.count),
    formatRoughly(promptTokens(it)),
    it.cacheHitRate === null ? "-" : percent(it.cacheHitRate),
    formatRoughly(it.outputTokens),
    ...(isTimed ? [it.meanLatencyMs === null ? "-" : formatDuration(it.meanLatencyMs)] : []),
    formatCost(it),
  ];
  const rows = groups.map((it) => cells(it[field], it));
  if (total && groups.length > 1) rows.push(cells("All", total));
  return formatTable(
    [[...headings, "In", "Cached", "Out", ...(isTimed ? ["Latency"] : []), "Cost*"], ...rows],
    1,
  );
}

function dayTable(noun: string, days: (CallTotals & { day: string })[]): string {
  const heading = days.length > MAX_DAYS ? `Last ${MAX_DAYS} days of use` : "Day";
  return callTable([heading, noun], days.slice(-MAX_DAYS), "day");
}

function agentParts({ agents: { total, byModel, byProject, byDay } }: UsageSummary): string[] {
  if (total.count === 0) return ["No transcript of these days counts any tokens."];
  return [
    callTable(["Model", "Replies"], byModel, "model", total),
    ...(byProject.length > 1 ? [callTable(["Project", "Replies"], byProject, "project")] : []),
    dayTable("Replies", byDay),
  ];
}

function ownParts({ own: { total, byTask, byDay } }: UsageSummary): string[] {
  if (total.count === 0) return ["None. Lorepin calls a model only when you ask it to."];
  const failed = total.failed > 0 ? `\n${plural(total.failed, "call")} failed.` : "";
  return [callTable(["Task", "Calls"], byTask, "task", total) + failed, dayTable("Calls", byDay)];
}

function injectedParts({ injected: { byReason } }: UsageSummary): string[] {
  if (byReason.length === 0) return ["Nothing."];
  const rows = byReason.map((it) => [
    REASONS[it.reason] ?? it.reason,
    ...[it.count, it.characters, it.estimatedTokens].map(formatCount),
  ]);
  return [
    `${formatTable([["Why", "Times", "Characters", "Tokens*"], ...rows], 1)}\n\`lorepin cues\` lists each.`,
  ];
}

function outlineParts({ project, outlines: { total, byFile } }: UsageSummary): string[] {
  if (total.count === 0) return ["None. An agent gets one when it asks Lorepin for a large file."];
  const files = byFile
    .slice(0, MAX_FILES)
    .map((it) => ({ ...it, path: project ? it.path : `${it.project}: ${it.path}` }));
  const all = byFile.length > 1 ? [{ ...total, path: `All ${byFile.length} files` }] : [];
  const rows = [...files, ...all].map((it) => [
    name(it.path, 32),
    formatCount(it.count),
    formatRoughly(it.estimatedTokens),
    formatRoughly(it.estimatedSourceTokens),
    formatCount(it.readWhole),
  ]);
  return [formatTable([["File", "Times", "Tokens*", "In place of*", "Then whole"], ...rows], 1)];
}

function footnotes({ own, agents, pricesAsOf }: UsageSummary): string[] {
  const unpriced = [...own.rows, ...agents.rows].filter((it) => it.unpriced > 0);
  const models = [...new Set(unpriced.map(({ model }) => name(model, 60)))].join(", ");
  return [
    `* Estimated: costs by the prices of ${pricesAsOf}, whatever a subscription covers,`,
    "  and a token for four characters. All else is measured.",
    ...(unpriced.length > 0
      ? [`The cost of some calls to ${models} is unknown. See \`lorepin usage prices\`.`]
      : []),
  ];
}

export function renderUsage(usage: UsageSummary, { paint }: Style): string {
  const section = (title: string, parts: string[]): string =>
    `${paint("bold", title)}\n${parts.join("\n\n").replace(/^(?=.)/gm, "  ")}`;
  return [
    `Usage of ${usage.project === null ? "all projects" : oneLine(usage.project)} since ${usage.since}`,
    section("Coding agents, from their transcripts", agentParts(usage)),
    section("Lorepin's own model calls", ownParts(usage)),
    section("Told to agents unasked", injectedParts(usage)),
    section("Outlines in place of sources", outlineParts(usage)),
    paint("dim", footnotes(usage).join("\n")),
  ].join("\n\n");
}
