// What the engine needs from other features.
import type { Context, Env, Host } from "@lorepin/core-store";
import type { FileRules } from "../isolation/closed-files.ts";
import type { Tokens } from "./report.ts";

export interface CallStart {
  task: string;
  provider: string;
  model: string;
  run: string;
  taskType: string;
}

export interface CallEnd {
  outcome: string;
  reason?: string;
  tokens?: Tokens;
  costUsd?: number;
  countedUsd?: number;
  latencyMs: number;
}

export interface Spending {
  /**
   * Sets money aside, and gives the way to end the call; or `undefined`, if other calls must first give back what they do
   * not use. Throws `OVER_BUDGET` if that would not be enough.
   */
  begin(call: CallStart, usd: { atMost: number; daily: number }): ((end: CallEnd) => void) | undefined;
  usdToday(): number;
  /** A killed run gives nothing back, so no call should wait for that. */
  abandon(run: string): void;
  notePhases(run: string, phases: Record<string, number>): void;
}

export interface Services {
  /** For the checkout, or for a branch that it is not on. */
  brief(context: Context, otherBranch: string | null): Promise<string>;
  /** Lorepin's own tools, as run in that folder. A failure is thrown. */
  lookUp(
    tool: "search" | "recall",
    input: object,
    where: Pick<Host, "cwd" | "env" | "exclusions">,
  ): Promise<string>;
  fileRules(env: Env): FileRules;
  spending(context: Context): Spending;
}
