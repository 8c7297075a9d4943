// What came of one attempt at a task.

import type { CallUsage } from "@lorepin/llm/internal";
import type { Format } from "../settings.ts";

/** Only "done" is a success. */
export type Outcome =
  | "done"
  | "check_failed"
  | "limit"
  | "cut_off"
  | "refused"
  | "model_failed"
  /** For any other reason, or as an outside agent said. */
  | "failed"
  | "cancelled"
  /** Its runner was stopped or killed. */
  | "interrupted"
  /** It could not begin, for a reason that is not the task's. */
  | "postponed";

export type Tokens = NonNullable<CallUsage["tokens"]>;

export interface Changes {
  base: string;
  commit: string;
  branch: string | null;
  /** The counts are null for a binary file. */
  files: { path: string; added: number | null; removed: number | null }[];
}

export interface Clarity {
  /** "both" if the original was sent with the tidied text, and "skipped" if it was sent alone. */
  outcome: "tidied" | "both" | "skipped";
  reason: string | null;
  text: string | null;
}

export type Phase = "setup" | "clarity" | "model" | "tools" | "check";

export interface Report {
  /** Null while it runs. */
  outcome: Outcome | null;
  /** Why it was no success. */
  reason: string | null;
  /** The agent's last words. */
  answer: string;
  model: string | null;
  /** The commit that its worktree started from, if it had one. */
  base: string | null;
  turns: number;
  tokens: Tokens;
  /** By list prices. Null if the model has none, or a call broke off without saying what it used. */
  costUsd: number | null;
  /** In milliseconds. */
  phases: Partial<Record<Phase, number>>;
  format: Format | null;
  protocols: string[];
  clarity: Clarity | null;
  changes: Changes | null;
  /** Files that the agent left and its diff does not hold, each with the reason. */
  leftOut: string[];
  /** A folder with all that the agent left, if its diff lacks some of that. */
  keptIn: string | null;
  check: { command: string; passed: boolean; ending: string; output: string } | null;
}

export const blankReport = (): Report => ({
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
export async function timed<T>({ phases }: Report, phase: Phase, work: () => Promise<T>): Promise<T> {
  const startedAt = performance.now();
  try {
    return await work();
  } finally {
    phases[phase] = Math.round((phases[phase] ?? 0) + performance.now() - startedAt);
  }
}

export const promptTokens = ({ input, cacheRead, cacheWrite }: Tokens): number =>
  input + cacheRead + cacheWrite;
