// An ablation's results, as data and as text.

import {
  clip,
  dollars,
  formatCount,
  formatDuration,
  formatTable,
  plural,
} from "@lorepin/core-store/internal";
import type { AblationCondition, AblationTrial } from "./journal.ts";
import type { BreakEven, ConditionSummary, SampleStatistics, TrialMeasure } from "./statistics.ts";

export interface AblationResults {
  id: string;
  tasks: string[];
  /** How many trials are still to run. */
  left: number;
  /** Why the ablation stopped before them. */
  stopped: string | null;
  spentUsd: number;
  conditions: ConditionSummary[];
  breakEven: BreakEven | null;
  trials: AblationTrial[];
}

const COLUMNS: [TrialMeasure, heading: string, write: (value: number) => string][] = [
  ["tokensIn", "Tokens in", formatCount],
  ["cacheRead", "From cache", formatCount],
  ["tokensOut", "Tokens out", formatCount],
  ["costUsd", "Cost", dollars],
  ["latencyMs", "Latency", formatDuration],
];

const WHY_NO_EFFECT: Partial<Record<AblationCondition, string>> = {
  cache: "nothing was cached; the prompts may be under the model's minimum",
  format: "these types of task stay in natural language",
  clarity: "it rewrote no task",
  protocols: "no protocol matched the tasks that ran",
};

function withDeviation(
  spread: SampleStatistics | null,
  write: (value: number) => string,
  isChange = false,
): string {
  if (!spread) return "unknown";
  const sign = isChange ? (spread.mean < 0 ? "-" : "+") : "";
  return `${sign}${write(Math.abs(spread.mean))}${spread.sd === null ? "" : ` ± ${write(spread.sd)}`}`;
}

function percentChange({ values, changes }: ConditionSummary, measure: TrialMeasure): string {
  const [own, change] = [values[measure], changes[measure]];
  const baseline = own && change && own.n === change.n ? own.mean - change.mean : 0;
  return change?.mean && baseline > 1e-9
    ? ` (${change.mean > 0 ? "+" : ""}${Math.round((100 * change.mean) / baseline)}%)`
    : "";
}

const figuresTable = (heading: string, summaries: ConditionSummary[], kind: "values" | "changes"): string =>
  formatTable([
    [heading, "n", ...COLUMNS.map(([, name]) => name)],
    ...summaries.map((it) => [
      it.condition,
      String(it[kind].tokensIn?.n),
      ...COLUMNS.map(
        ([measure, , write]) =>
          withDeviation(it[kind][measure], write, kind === "changes") +
          (kind === "changes" ? percentChange(it, measure) : ""),
      ),
    ]),
  ]);

function checksTable({ tasks, trials }: AblationResults, summaries: ConditionSummary[]): string {
  const cell = (task: number, condition: AblationCondition): string => {
    const own = trials.filter((it) => it.task === task && it.condition === condition);
    const good = own.filter(({ outcome }) => outcome === "done").length;
    return own.length === 0 ? "-" : `${good}/${own.length}`;
  };
  const isChecked = (task: number): boolean => !trials.some((it) => it.task === task && it.passed === null);
  return formatTable([
    ["Passed", ...summaries.map(({ condition }) => condition)],
    ...tasks.map((title, task) => [
      clip(title, 32) + (isChecked(task) ? "" : " (no check: finished)"),
      ...summaries.map(({ condition }) => cell(task, condition)),
    ]),
  ]);
}

function describeBreakEven({ tasks, savingUsd, writingUsd, isWithinNoise }: BreakEven): string {
  const amount = `${withDeviation(savingUsd, dollars)} a task${isWithinNoise ? ", which is within the noise" : ""}`;
  return tasks === null
    ? `The protocols never break even: they add ${amount}.`
    : `The protocols break even after ${plural(tasks, "task")}: they save ${amount}, and cost about ${dollars(writingUsd)} to write.`;
}

export function renderResults(results: AblationResults): string {
  const { conditions, trials, left, stopped, spentUsd } = results;
  const ran = conditions.filter((it) => it.trials > 0);
  const compared = ran.filter(({ changes }) => changes.tokensIn);
  const ineffective = ran.filter(({ condition, active }) => active === 0 && WHY_NO_EFFECT[condition]);
  const state = `${plural(trials.length, "trial")} done and ${left} to go, for ${dollars(Math.max(0, spentUsd))} so far.`;
  const remarks = [
    ...ineffective.map(
      ({ condition }) =>
        `${condition} had no effect (${WHY_NO_EFFECT[condition]}), so its figures are noise.`,
    ),
    results.breakEven && describeBreakEven(results.breakEven),
    state,
    stopped,
  ];
  const parts = [
    ran.length > 0 && figuresTable("Mean ± sd", ran, "values"),
    compared.length > 0 && figuresTable("Against baseline", compared, "changes"),
    ran.length > 0 && checksTable(results, ran),
    remarks.filter(Boolean).join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}
