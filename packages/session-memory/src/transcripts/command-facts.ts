import { redact, stripEscapes } from "@lorepin/core-store";
import { type Check, checkOf } from "../commands/checks.ts";
import { covers } from "../commands/covers.ts";
import { hasGoneWrong, outcomeOf } from "../commands/outcome.ts";
import { excerptOf } from "../commands/output.ts";
import { type Step, stepsOf, withoutHeredocs } from "../commands/shell.ts";
import { signatureOf } from "../cues/signature.ts";
import type { Fact } from "./entry.ts";
import type { Call, ReaderState } from "./format.ts";
import { branchAfter, commitFacts, pullRequestFacts } from "./git-facts.ts";
import { ends, keep } from "./keep.ts";
import { editFacts } from "./shell-edits.ts";

export const keepCommand = (command: string): string => keep(withoutHeredocs(ends(command)), 2000);

/** A check still open in the background no longer matters once a later run of it has a result. */
function dropRepeated(state: ReaderState, steps: Step[]): void {
  const checksOf = (all: Step[]): Check[] => all.flatMap((step) => checkOf(step) ?? []);
  const isRepeated = ({ process, command = "", dir = "" }: Call): boolean =>
    process !== undefined &&
    checksOf(stepsOf(command, dir)).some((open) => checksOf(steps).some((it) => covers(it, open)));
  state.calls = state.calls.filter((call) => !isRepeated(call));
}

/** What a finished shell command says about the work. Of its output, only a failed check's few lines are kept, and digests of any error. */
export function commandFacts(
  { command = "", dir = "", branch }: Pick<Call, "command" | "dir" | "branch">,
  raw: string,
  exitCode: number | undefined,
  state: ReaderState,
): Fact[] {
  const steps = stepsOf(command, dir);
  const output = stripEscapes(ends(raw));
  const commits = commitFacts(steps, output, exitCode, branch ?? state.branch);
  state.branch = branchAfter(steps, output, exitCode, state) ?? state.branch;
  const outcome = outcomeOf(steps, output, exitCode);
  if (outcome !== "unknown") dropRepeated(state, steps);
  const isFailedCheck = outcome === "failed" && steps.some(checkOf);
  const excerpt = isFailedCheck ? excerptOf(redact(output)) : undefined;
  const signature = hasGoneWrong(outcome, exitCode) ? signatureOf(output) : undefined;
  // An edit that comes before a failing check has still been made.
  const edits = outcome === "failed" && !isFailedCheck ? [] : steps.flatMap(editFacts);
  return [
    ...edits,
    ...commits,
    { kind: "command", command, dir, outcome, exitCode, excerpt, signature },
    ...pullRequestFacts(steps, output),
  ];
}
