import { condenseReport, condenseRequest } from "./condense.ts";
import type { Handoff } from "./handoff.ts";
import { goalOf } from "./requests.ts";

/** What was asked, and what the agent last said of its work, each in about `size` characters. */
export function gistOf(handoff: Handoff, size: number): { goal: string | null; report: string | null } {
  const goal = goalOf(handoff);
  const report = handoff.reports.findLast(({ worked }) => worked) ?? handoff.reports.at(-1);
  return {
    goal: goal ? condenseRequest(goal.text, size) : null,
    report: report ? condenseReport(report.text, size) : null,
  };
}
