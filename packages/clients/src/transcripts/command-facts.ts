import { redact } from "@lorepin/core-store";
import { stripEscapes } from "@lorepin/core-store/internal";
import { type CheckCommand, checkOf } from "../commands/checks.ts";
import { checkCovers } from "../commands/covers.ts";
import { errorSignature } from "../commands/error-signature.ts";
import { isErrorOutcome, outcomeOf } from "../commands/outcome.ts";
import { excerptOf } from "../commands/output.ts";
import { parseShellSteps, type ShellStep, withoutHeredocs } from "../commands/shell.ts";
import type { Fact } from "./entry.ts";
import { branchAfter, commitFacts, pullRequestFacts } from "./git-facts.ts";
import type { OpenCall, ReaderState } from "./reader.ts";
import { headAndTail, redactAndClip } from "./redact.ts";
import { shellEditFacts } from "./shell-edits.ts";

export const redactCommand = (command: string): string =>
  redactAndClip(withoutHeredocs(headAndTail(command)), 2000);

/** A check still open in the background no longer matters once a later run of it has a result. */
function dropRepeated(state: ReaderState, steps: ShellStep[]): void {
  const checksOf = (all: ShellStep[]): CheckCommand[] => all.flatMap((step) => checkOf(step) ?? []);
  const isRepeated = ({ process, command = "", dir = "" }: OpenCall): boolean =>
    process !== undefined &&
    checksOf(parseShellSteps(command, dir)).some((open) =>
      checksOf(steps).some((it) => checkCovers(it, open)),
    );
  state.calls = state.calls.filter((call) => !isRepeated(call));
}

/** The facts from a finished shell command. Of its output, only a failed check's excerpt and error digests are stored. */
export function commandFacts(
  { command = "", dir = "", branch }: Pick<OpenCall, "command" | "dir" | "branch">,
  raw: string,
  exitCode: number | undefined,
  state: ReaderState,
): Fact[] {
  const steps = parseShellSteps(command, dir);
  const output = stripEscapes(headAndTail(raw));
  const commits = commitFacts(steps, output, exitCode, branch ?? state.branch);
  state.branch = branchAfter(steps, output, exitCode, state) ?? state.branch;
  const outcome = outcomeOf(steps, output, exitCode);
  if (outcome !== "unknown") dropRepeated(state, steps);
  const isFailedCheck = outcome === "failed" && steps.some(checkOf);
  const excerpt = isFailedCheck ? excerptOf(redact(output)) : undefined;
  const signature = isErrorOutcome(outcome, exitCode) ? errorSignature(output) : undefined;
  // An edit that comes before a failing check has still been made.
  const edits = outcome === "failed" && !isFailedCheck ? [] : steps.flatMap(shellEditFacts);
  return [
    ...edits,
    ...commits,
    { kind: "command", command, dir, outcome, exitCode, excerpt, signature },
    ...pullRequestFacts(steps, output),
  ];
}
