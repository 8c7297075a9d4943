// Tasks differ far more than conditions do, so each trial is compared with the baseline of its own task and round.
import { max, mean, min, sampleStandardDeviation } from "simple-statistics";
import { promptTokens } from "../run/report.ts";
import { type Condition, keyOf, type Trial } from "./journal.ts";

const MEASURES = {
  tokensIn: (trial: Trial) => promptTokens(trial.tokens),
  tokensOut: (trial: Trial) => trial.tokens.output,
  cacheRead: (trial: Trial) => trial.tokens.cacheRead,
  costUsd: (trial: Trial) => trial.costUsd,
  latencyMs: (trial: Trial) => trial.latencyMs,
} satisfies Record<string, (trial: Trial) => number | null>;

export type Measure = keyof typeof MEASURES;

export interface Spread {
  n: number;
  mean: number;
  /** The sample's standard deviation. One value has none. */
  sd: number | null;
  min: number;
  max: number;
}

export interface Summary {
  condition: Condition;
  trials: number;
  /** In how many its optimisation had any effect. */
  active: number;
  checked: number;
  passed: number;
  values: Record<Measure, Spread | null>;
  /** The differences from the baseline. */
  changes: Record<Measure, Spread | null>;
}

function spreadOf(values: number[]): Spread | null {
  const n = values.length;
  if (n === 0) return null;
  const sd = n > 1 ? sampleStandardDeviation(values) : null;
  return { n, mean: mean(values), sd, min: min(values), max: max(values) };
}

function differences(trials: Trial[], all: Trial[], measure: Measure): number[] {
  const byKey = new Map(all.map((trial) => [keyOf(trial), trial]));
  return trials.flatMap((trial) => {
    const baseline = byKey.get(keyOf({ ...trial, condition: "baseline" }));
    const [own, usual] = [MEASURES[measure](trial), baseline ? MEASURES[measure](baseline) : null];
    return own === null || usual === null || trial === baseline ? [] : [own - usual];
  });
}

export function summarize(condition: Condition, all: Trial[]): Summary {
  const trials = all.filter((trial) => trial.condition === condition);
  const each = (valuesOf: (measure: Measure) => number[]): Summary["values"] =>
    Object.fromEntries(
      (Object.keys(MEASURES) as Measure[]).map((it) => [it, spreadOf(valuesOf(it))]),
    ) as Summary["values"];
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
  /** For each task that had one, against its baseline. */
  savingUsd: Spread;
  /** After how many tasks they have paid for themselves. Null if they save nothing. */
  tasks: number | null;
  /** The saving is less than twice its standard error. */
  isWithinNoise: boolean;
}

export function breakEven(all: Trial[], writingUsd: number): BreakEven | null {
  const own = all.filter(({ condition, active }) => condition === "protocols" && active.includes(condition));
  const savingUsd = spreadOf(differences(own, all, "costUsd").map((change) => -change));
  if (!savingUsd) return null;
  const { mean, sd, n } = savingUsd;
  const isWithinNoise = sd === null || Math.abs(mean) < (2 * sd) / Math.sqrt(n);
  return { writingUsd, savingUsd, tasks: mean > 0 ? Math.ceil(writingUsd / mean) : null, isWithinNoise };
}
