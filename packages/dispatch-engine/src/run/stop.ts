import { addAbortListener } from "node:events";
import type { RunOutcome } from "../queue/report.ts";

/** Ends a run early. It is thrown, or used as the reason of an abort. */
export class RunStopped extends Error {
  readonly outcome: RunOutcome;
  /** After an "outage" the next task would fail too. "money" means that the run reached its own cost limit. */
  readonly kind: "outage" | "money" | undefined;

  constructor(outcome: RunOutcome, reason: string, kind?: RunStopped["kind"]) {
    super(reason);
    this.outcome = outcome;
    this.kind = kind;
  }
}

/** Returns a signal that is aborted when `signal` is, and whose reason ends a run as interrupted. */
export function asInterruption(signal: AbortSignal, reason: string): AbortSignal {
  const controller = new AbortController();
  addAbortListener(signal, () => controller.abort(new RunStopped("interrupted", reason)));
  return controller.signal;
}
