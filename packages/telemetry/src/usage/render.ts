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
import { type Calls, formatCost, promptTokens, REASONS } from "./figures.ts";
import type { UsageSummary } from "./report.ts";

const MOST_DAYS = 7;
const MOST_FILES = 8;

const name = (text: string, size = 30): string => clipMiddle(oneLine(text), size);

function callTable(headings: [string, string], groups: [string, Calls][], total?: Calls): string {
  const isTimed = groups.some(([, it]) => it.meanLatencyMs !== null);
  const cells = ([label, it]: [string, Calls]): string[] => [
    name(label),
    formatCount(it.count),
    formatRoughly(promptTokens(it)),
    it.cacheHitRate === null ? "-" : percent(it.cacheHitRate),
    formatRoughly(it.outputTokens),
    ...(isTimed ? [it.meanLatencyMs === null ? "-" : formatDuration(it.meanLatencyMs)] : []),
    formatCost(it),
  ];
  const all: [string, Calls][] = total && groups.length > 1 ? [...groups, ["All", total]] : groups;
  return formatTable(
    [[...headings, "In", "Cached", "Out", ...(isTimed ? ["Latency"] : []), "Cost*"], ...all.map(cells)],
    1,
  );
}

function dayTable(noun: string, days: (Calls & { day: string })[]): string {
  const heading = days.length > MOST_DAYS ? `Last ${MOST_DAYS} days of use` : "Day";
  return callTable(
    [heading, noun],
    days.slice(-MOST_DAYS).map((it) => [it.day, it]),
  );
}

function agentParts({ agents: { total, byModel, byProject, byDay } }: UsageSummary): string[] {
  if (total.count === 0) return ["No transcript of these days counts any tokens."];
  return [
    callTable(
      ["Model", "Replies"],
      byModel.map((it) => [it.model, it]),
      total,
    ),
    ...(byProject.length > 1
      ? [
          callTable(
            ["Project", "Replies"],
            byProject.map((it) => [it.project, it]),
          ),
        ]
      : []),
    dayTable("Replies", byDay),
  ];
}

function ownParts({ own: { total, byTask, byDay } }: UsageSummary): string[] {
  if (total.count === 0) return ["None. Lorepin calls a model only when you ask it to."];
  const failed = total.failed > 0 ? `\n${plural(total.failed, "call")} failed.` : "";
  return [
    callTable(
      ["Task", "Calls"],
      byTask.map((it) => [it.task, it]),
      total,
    ) + failed,
    dayTable("Calls", byDay),
  ];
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
    .slice(0, MOST_FILES)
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
  const unpriced = [...own.rows, ...agents.rows]
    .filter((it) => it.unpriced > 0)
    .map(({ model }) => name(model, 60));
  return [
    `* Estimated: costs by the prices of ${pricesAsOf}, whatever a subscription covers,`,
    "  and a token for four characters. All else is measured.",
    ...(unpriced.length > 0
      ? [
          `The cost of some calls to ${[...new Set(unpriced)].join(", ")} is unknown. See \`lorepin usage prices\`.`,
        ]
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
