// Tasks differ far more than conditions do, so each trial is compared with the baseline of its own task and round.
import { max, mean, min, sampleStandardDeviation } from "simple-statistics";
import { promptTokens } from "../queue/report.ts";
import { type AblationCondition, type AblationTrial, keyOf } from "./journal.ts";

const MEASURES = {
  tokensIn: (trial: AblationTrial) => promptTokens(trial.tokens),
  tokensOut: (trial: AblationTrial) => trial.tokens.output,
  cacheRead: (trial: AblationTrial) => trial.tokens.cacheRead,
  costUsd: (trial: AblationTrial) => trial.costUsd,
  latencyMs: (trial: AblationTrial) => trial.latencyMs,
} satisfies Record<string, (trial: AblationTrial) => number | null>;

export type TrialMeasure = keyof typeof MEASURES;

export interface SampleStatistics {
  n: number;
  mean: number;
  /** The sample standard deviation. It is null for a single value. */
  sd: number | null;
  min: number;
  max: number;
}

export interface ConditionSummary {
  condition: AblationCondition;
  trials: number;
  /** The number of trials on which its optimisation had any effect. */
  active: number;
  checked: number;
  passed: number;
  values: Record<TrialMeasure, SampleStatistics | null>;
  /** The differences from the baseline. */
  changes: Record<TrialMeasure, SampleStatistics | null>;
}

function statisticsOf(values: number[]): SampleStatistics | null {
  const n = values.length;
  if (n === 0) return null;
  const sd = n > 1 ? sampleStandardDeviation(values) : null;
  return { n, mean: mean(values), sd, min: min(values), max: max(values) };
}

function differences(trials: AblationTrial[], all: AblationTrial[], measure: TrialMeasure): number[] {
  const byKey = new Map(all.map((trial) => [keyOf(trial), trial]));
  return trials.flatMap((trial) => {
    const baseline = byKey.get(keyOf({ ...trial, condition: "baseline" }));
    const [own, usual] = [MEASURES[measure](trial), baseline ? MEASURES[measure](baseline) : null];
    return own === null || usual === null || trial === baseline ? [] : [own - usual];
  });
}

export function summarize(condition: AblationCondition, all: AblationTrial[]): ConditionSummary {
  const trials = all.filter((trial) => trial.condition === condition);
  const each = (valuesOf: (measure: TrialMeasure) => number[]): ConditionSummary["values"] =>
    Object.fromEntries(
      (Object.keys(MEASURES) as TrialMeasure[]).map((it) => [it, statisticsOf(valuesOf(it))]),
    ) as ConditionSummary["values"];
  return {
    condition,
    trials: trials.length,
    active: trials.filter(({ active }) =>
      condition === "all" ? active.length > 0 : active.includes(condition),
    ).length,
    checked: trials.filter(({ passed }) => passed !== null).length,
    passed: trials.filter(({ passed }) => passed).length,
    values: each((measure) => trials.flatMap((trial) => MEASURES[measure](trial) ?? [])),
    changes: each((measure) => differences(trials, all, measure)),
  };
}

export interface BreakEven {
  /** What it would cost to have the model write the protocols, estimated. */
  writingUsd: number;
  /** The saving against the baseline, over the tasks that had a protocol. */
  savingUsd: SampleStatistics;
  /** The number of tasks after which the protocols have paid for themselves. Null if they save nothing. */
  tasks: number | null;
  /** The saving is less than twice its standard error. */
  isWithinNoise: boolean;
}

export function breakEven(all: AblationTrial[], writingUsd: number): BreakEven | null {
  const own = all.filter(({ condition, active }) => condition === "protocols" && active.includes(condition));
  const savingUsd = statisticsOf(differences(own, all, "costUsd").map((change) => -change));
  if (!savingUsd) return null;
  const { mean, sd, n } = savingUsd;
  const isWithinNoise = sd === null || Math.abs(mean) < (2 * sd) / Math.sqrt(n);
  return { writingUsd, savingUsd, tasks: mean > 0 ? Math.ceil(writingUsd / mean) : null, isWithinNoise };
}
