import type { WorktreeManager } from "../isolation/worktree-manager.ts";
import type { RunReport } from "../queue/report.ts";
import type { RunStep } from "../queue/transcript.ts";
import type { DispatchEngine } from "./engine.ts";
import type { RunPlan } from "./plan.ts";

/** What the queue or an ablation asks of one attempt at a task. */
export interface AttemptJob {
  /** The run's id. */
  id: string;
  /** The name under which the ledger records its calls. */
  purpose: "dispatch" | "ablation";
  plan: RunPlan;
  /** The commit that its worktree starts from. Without one it works in the checkout. */
  base: string | null;
  /** The branch for its changes. Without one they are not kept. */
  branch: string | null;
  /** The most that it may spend. */
  usd: number;
  /** Texts that start the system text and the first message, to keep one run out of another's cache. */
  marks?: { system: string; message: string };
  /** The signal's reason is a `RunStopped`. */
  signal: AbortSignal;
  brief(): Promise<string>;
  record?(step: RunStep, report: RunReport): void;
  /** Stores the report once it names the commit, so that a kill during the check loses nothing. */
  onCommit?(report: RunReport): void;
  log(type: string, message: string): void;
  /** Called with what is reserved before a model call, and with the correction after it. */
  onCharge?(usd: number): void;
}

/** An attempt that is under way. Its parts fill in the report. */
export interface ActiveAttempt {
  engine: DispatchEngine;
  worktrees: WorktreeManager;
  job: AttemptJob;
  report: RunReport;
  /** Records a step. This also checks the lease, so it may abort the job's signal. */
  record(step: RunStep): void;
}
