import { addAbortListener } from "node:events";
import type { Outcome } from "./report.ts";

/** Thrown, or given as a signal's reason, to end a run short of its goal. */
export class Stop extends Error {
  readonly outcome: Outcome;
  /** After an "outage" the next task would fare no better. "money" is the run's own limit. */
  readonly kind: "outage" | "money" | undefined;

  constructor(outcome: Outcome, reason: string, kind?: Stop["kind"]) {
    super(reason);
    this.outcome = outcome;
    this.kind = kind;
  }
}

/** Returns a signal that is aborted when `signal` is, and whose reason ends a run as interrupted. */
export function asInterruption(signal: AbortSignal, reason: string): AbortSignal {
  const controller = new AbortController();
  addAbortListener(signal, () => controller.abort(new Stop("interrupted", reason)));
  return controller.signal;
}
