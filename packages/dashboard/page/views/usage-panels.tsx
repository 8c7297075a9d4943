import { dollars, formatCount, formatDuration, formatRoughly, percent } from "@lorepin/core-store/figures";
import { plural } from "@lorepin/core-store/text";
import { type CallTotals, formatCost, promptTokens, REASONS } from "@lorepin/telemetry/figures";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ApiOutputs } from "../../src/offered.ts";
import { DayChart, type Period } from "../ui/chart.tsx";
import { MessageText, Notice, Panel } from "../ui/common.tsx";
import { type Column, DataTable } from "../ui/table.tsx";

export type UsageProps = { usage: ApiOutputs["usage"] };

const CALL_COLUMNS: Column<CallTotals>[] = [
  ["Cost (est.)", formatCost],
  ["Calls", (it) => formatCount(it.count)],
  ["Tokens in", (it) => formatRoughly(promptTokens(it))],
  ["From cache", (it) => (it.cacheHitRate === null ? "–" : percent(it.cacheHitRate))],
  ["Tokens out", (it) => formatRoughly(it.outputTokens)],
];
const LATENCY: Column<CallTotals> = [
  "Mean latency",
  (it) => (it.meanLatencyMs === null ? "–" : formatDuration(it.meanLatencyMs)),
];

const None = ({ text }: { text: string }): JSX.Element => (
  <p class="dim">
    <MessageText text={text} />
  </p>
);

function CallChart(props: {
  period: Period;
  byDay: (CallTotals & { day: string })[];
  rows: (CallTotals & { day: string; model: string; series: string })[];
}): JSX.Element {
  const { period, byDay, rows } = props;
  const [isCost, setIsCost] = useState(false);
  const tokensOf = (it: CallTotals): number => promptTokens(it) + it.outputTokens;
  const unpriced = new Set(rows.filter((it) => it.unpriced > 0).map(({ model }) => model));
  return (
    <>
      <div class="charted">
        <div class="tabs">
          {[false, true].map((it) => (
            <button key={it} type="button" aria-pressed={it === isCost} onClick={() => setIsCost(it)}>
              {it ? "Cost" : "Tokens"}
            </button>
          ))}
        </div>
        <DayChart
          label={isCost ? "Cost a day, estimated" : "Tokens a day, measured"}
          period={period}
          points={rows.map((it) => ({
            day: it.day,
            series: it.series,
            value: isCost ? it.pricedUsd : tokensOf(it),
            weight: tokensOf(it),
          }))}
          format={isCost ? dollars : formatRoughly}
        />
        {unpriced.size > 0 && (
          <Notice
            tone="plain"
            text={`The cost of some calls to ${[...unpriced].join(", ")} is unknown, and left out. See \`lorepin usage prices\`.`}
          />
        )}
      </div>
      <DataTable
        label="By day"
        rows={byDay.toReversed()}
        columns={[["Day", (it) => it.day], ...CALL_COLUMNS]}
      />
    </>
  );
}

export function AgentPanel({ usage, usage: { agents } }: UsageProps): JSX.Element {
  const { total, rows, byModel, byProject } = agents;
  return (
    <Panel
      title="Coding agents"
      aside={<span class="dim small">From their transcripts, each reply once</span>}
    >
      {total.count === 0 ? (
        <None text="No transcript of these days counts any tokens. Work with Claude Code or Codex here, and they appear." />
      ) : (
        <>
          <CallChart
            period={usage}
            byDay={agents.byDay}
            rows={rows.map((it) => ({ ...it, series: it.model }))}
          />
          <DataTable
            label="By model"
            rows={byModel}
            columns={[["Model", (it) => `${it.model} (${it.client})`], ...CALL_COLUMNS]}
          />
          {byProject.length > 1 && (
            <DataTable
              label="By project"
              rows={byProject}
              columns={[["Project", (it) => it.project], ...CALL_COLUMNS]}
            />
          )}
        </>
      )}
    </Panel>
  );
}

export function CallsPanel({ usage, usage: { own } }: UsageProps): JSX.Element {
  const { total, rows, byTask } = own;
  const failed = total.failed > 0 && <span class="dim small">{plural(total.failed, "call")} failed</span>;
  return (
    <Panel title="Lorepin's own model calls" aside={failed}>
      {total.count === 0 ? (
        <None text="None. Lorepin calls a model only when you ask it to, as with `lorepin dispatch run`." />
      ) : (
        <>
          <CallChart period={usage} byDay={own.byDay} rows={rows.map((it) => ({ ...it, series: it.task }))} />
          <DataTable
            label="By task"
            rows={byTask}
            columns={[["Task", (it) => it.task], ...CALL_COLUMNS, LATENCY]}
          />
        </>
      )}
    </Panel>
  );
}

function CueTable({ usage: { injected } }: UsageProps): JSX.Element | null {
  const cues = injected.rows.filter(({ reason }) => reason !== "brief").reverse();
  const columns: Column<(typeof cues)[number]>[] = [
    ["Set off by", (it) => <span class="path clamp">{it.subject}</span>],
    ["Day", (it) => it.day],
    ["Tokens (est.)", (it) => formatRoughly(it.estimatedTokens)],
  ];
  return cues.length > 0 ? <DataTable label="Latest cues" rows={cues} columns={columns} /> : null;
}

export const InjectedPanel = ({ usage, usage: { injected } }: UsageProps): JSX.Element => (
  <Panel title="Told to agents unasked">
    {injected.total.count === 0 ? (
      <None text="Nothing. A brief is told when a conversation starts, once `lorepin install` has connected your agent." />
    ) : (
      <DataTable
        label="By reason"
        rows={injected.byReason}
        columns={[
          ["Why", (it) => REASONS[it.reason] ?? it.reason],
          ["Times", (it) => formatCount(it.count)],
          ["Characters", (it) => formatRoughly(it.characters)],
          ["Tokens (est.)", (it) => formatRoughly(it.estimatedTokens)],
        ]}
      />
    )}
    <CueTable usage={usage} />
  </Panel>
);

export const OutlinePanel = ({ usage: { project, outlines } }: UsageProps): JSX.Element => (
  <Panel title="Outlines in place of sources">
    {outlines.total.count === 0 ? (
      <None text="None. An agent gets one when it asks Lorepin for a large file." />
    ) : (
      <DataTable
        label="By file"
        rows={outlines.byFile}
        columns={[
          [
            "File",
            (it) => <span class="path">{project === null ? `${it.project}: ${it.path}` : it.path}</span>,
          ],
          ["Times", (it) => formatCount(it.count)],
          [
            "Tokens (est.)",
            (it) => `${formatRoughly(it.estimatedTokens)} for ${formatRoughly(it.estimatedSourceTokens)}`,
          ],
          ["Then read whole", (it) => formatCount(it.readWhole)],
        ]}
      />
    )}
  </Panel>
);
