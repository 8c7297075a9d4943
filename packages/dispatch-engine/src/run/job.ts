import type { Site } from "../isolation/site.ts";
import type { Step } from "../queue/transcript.ts";
import type { Engine } from "./engine.ts";
import type { Plan } from "./plan.ts";
import type { Report } from "./report.ts";

/** What the queue or an ablation asks of one attempt at a task. */
export interface Job {
  /** The run's id. */
  id: string;
  /** The name under which the ledger records its calls. */
  purpose: "dispatch" | "ablation";
  plan: Plan;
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
  record?(step: Step, report: Report): void;
  /** Stores the report once it names the commit, so that a kill during the check loses nothing. */
  onCommit?(report: Report): void;
  log(type: string, message: string): void;
  /** Called with what is reserved before a model call, and with the correction after it. */
  onCharge?(usd: number): void;
}

/** An attempt that is under way. Its parts fill in the report. */
export interface Attempt {
  engine: Engine;
  site: Site;
  job: Job;
  report: Report;
}
