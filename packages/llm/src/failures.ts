import { redact } from "@lorepin/core-store";
import { clip, oneLine } from "@lorepin/core-store/internal";
import type { FailureKind } from "./provider.ts";

const AGAIN = "Try again later.";
const FAILURES: Record<FailureKind, [cause: string, hint: string]> = {
  unavailable: ["The model could not be reached", "Check the connection and the llm settings."],
  unauthorized: ["The model needs a valid key", "Set one, or choose another llm.provider."],
  unpaid: [
    "The model's account has reached its spending limit or has no credit left",
    "Raise the limit, add credit, or wait until the limit resets.",
  ],
  rate_limited: ["The model's rate limit was reached", AGAIN],
  overloaded: ["The model is overloaded", AGAIN],
  timeout: ["The model did not answer in time", AGAIN],
  refused: ["The model refused to answer", "Another llm.model may."],
  truncated: ["The model's reply was cut off", "Another llm.model may be briefer."],
  malformed: ["The model's reply was not in the form asked for", "Try again, or choose another llm.model."],
  error: ["The model call failed", "Check the llm settings, or try again later."],
};

export function describeFailure(failure: FailureKind, detail?: string): { reason: string; hint: string } {
  const [cause, hint] = FAILURES[failure];
  return {
    reason: `${cause}${detail ? ` (${clip(oneLine(redact(detail.slice(0, 10_000))), 300)})` : ""}.`,
    hint,
  };
}
