// The result of one attempt at a task.

import type { CallUsage } from "@lorepin/llm/internal";
import type { Format } from "../settings.ts";

/** Only "done" is a success. */
export type RunOutcome =
  | "done"
  | "check_failed"
  | "limit"
  | "cut_off"
  | "refused"
  | "model_failed"
  /** It failed for another reason, or an outside agent reported failure. */
  | "failed"
  | "cancelled"
  /** Its runner was stopped or killed. */
  | "interrupted"
  /** It could not begin, for a reason that is not the task's. */
  | "postponed";

export type RunTokens = NonNullable<CallUsage["tokens"]>;

export interface RunChanges {
  base: string;
  commit: string;
  branch: string | null;
  /** The counts are null for a binary file. */
  files: { path: string; added: number | null; removed: number | null }[];
}

export interface ClarityResult {
  /** "both" if the original was sent with the tidied text, and "skipped" if it was sent alone. */
  outcome: "tidied" | "both" | "skipped";
  reason: string | null;
  text: string | null;
}

/** A client's time is one phase, which holds its model's and its tools'. */
export type RunPhase = "setup" | "clarity" | "model" | "tools" | "client" | "check";

/** What a run did, what it cost and how it ended. */
export interface RunReport {
  /** Null while it runs. */
  outcome: RunOutcome | null;
  /** Why it did not succeed. */
  reason: string | null;
  /** The agent's final message. */
  answer: string;
  /** The user's coding agent that ran it, and what paid for that. It is absent if there was none. */
  client?: string;
  model: string | null;
  /** The commit that its worktree started from, if it had one. */
  base: string | null;
  turns: number;
  tokens: RunTokens;
  /** The cost at list prices. Null if the model has no price, or a call broke off without reporting its usage. */
  costUsd: number | null;
  /** The milliseconds spent in each phase. */
  phases: Partial<Record<RunPhase, number>>;
  format: Format | null;
  protocols: string[];
  clarity: ClarityResult | null;
  changes: RunChanges | null;
  /** Files that the agent left and its diff does not hold, each with the reason. */
  leftOut: string[];
  /** A folder with all that the agent left, if its diff lacks some of that. */
  keptIn: string | null;
  check: { command: string; passed: boolean; ending: string; output: string } | null;
}

/** Returns the report of a run that has done nothing yet. */
export const blankReport = (): RunReport => ({
  outcome: null,
  reason: null,
  answer: "",
  model: null,
  base: null,
  turns: 0,
  tokens: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  costUsd: null,
  phases: {},
  format: null,
  protocols: [],
  clarity: null,
  changes: null,
  leftOut: [],
  keptIn: null,
  check: null,
});

/** Adds the time that `work` takes to a phase, whether or not it succeeds. */
export async function timed<T>({ phases }: RunReport, phase: RunPhase, work: () => Promise<T>): Promise<T> {
  const startedAt = performance.now();
  try {
    return await work();
  } finally {
    phases[phase] = Math.round((phases[phase] ?? 0) + performance.now() - startedAt);
  }
}

export const promptTokens = ({ input, cacheRead, cacheWrite }: RunTokens): number =>
  input + cacheRead + cacheWrite;
