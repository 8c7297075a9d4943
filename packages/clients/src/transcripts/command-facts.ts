import { redact } from "@lorepin/core-store";
import { stripEscapes } from "@lorepin/core-store/internal";
import { type CheckCommand, checkOf } from "../commands/checks.ts";
import { checkCovers } from "../commands/covers.ts";
import { errorSignature } from "../commands/error-signature.ts";
import { checkOutcomes, isErrorOutcome, isFailure, overallOutcome } from "../commands/outcome.ts";
import { parseShellSteps, type ShellStep, withoutHeredocs } from "../commands/shell.ts";
import { excerptOf } from "../commands/verdicts.ts";
import type { Fact } from "./entry.ts";
import { branchAfter, commitFacts, pullRequestFacts } from "./git-facts.ts";
import type { OpenCall, ReaderState } from "./reader.ts";
import { editFact, headAndTail, redactAndClip } from "./redact.ts";
import { filesWrittenByScript, heredocMarks, shellEditFacts } from "./shell-edits.ts";

type ShellCall = Pick<OpenCall, "command" | "dir" | "heredocs" | "scriptWrites">;

/** What is kept of a shell command: its redacted text, and marks in place of the text of its here-documents. */
export function shellCall(raw: string, dir: string): ShellCall {
  const text = headAndTail(raw);
  const heredocs = heredocMarks(text);
  const scriptWrites = filesWrittenByScript(text).map((path) => redactAndClip(path));
  return {
    command: redactAndClip(withoutHeredocs(text), 2000),
    dir,
    ...(heredocs.length > 0 && { heredocs }),
    ...(scriptWrites.length > 0 && { scriptWrites }),
  };
}

const checksOf = (steps: ShellStep[]): CheckCommand[] => steps.flatMap((step) => checkOf(step) ?? []);

/** A check still open in the background no longer matters once a later run of it has a result. */
function dropRepeated(state: ReaderState, steps: ShellStep[]): void {
  const isRepeated = ({ process, command = "", dir = "" }: OpenCall): boolean =>
    process !== undefined &&
    checksOf(parseShellSteps(command, dir)).some((open) =>
      checksOf(steps).some((it) => checkCovers(it, open)),
    );
  state.calls = state.calls.filter((call) => !isRepeated(call));
}

/** The facts from a finished shell command. Of its output, only a failed check's excerpt and error digests are stored. */
export function commandFacts(
  { command = "", dir = "", branch, heredocs, scriptWrites = [] }: ShellCall & Pick<OpenCall, "branch">,
  raw: string,
  exitCode: number | undefined,
  state: ReaderState,
): Fact[] {
  const steps = parseShellSteps(command, dir);
  const output = stripEscapes(headAndTail(raw));
  const commits = commitFacts(steps, output, exitCode, branch ?? state.branch);
  state.branch = branchAfter(steps, output, exitCode, state) ?? state.branch;
  const outcomes = checkOutcomes(steps, output, exitCode);
  const outcome = overallOutcome(outcomes, exitCode);
  if (outcome !== "unknown") dropRepeated(state, steps);
  const failed = checksOf(steps).filter((_, index) => isFailure(outcomes[index]));
  const excerpt = failed.length > 0 ? excerptOf(failed, redact(output)) : undefined;
  const signature = isErrorOutcome(outcome, exitCode) ? errorSignature(output) : undefined;
  // An error may be that of the edit itself, unless a check has failed or the edit's exit code was hidden.
  const isDoubtful = isErrorOutcome(outcome, exitCode) && failed.length === 0;
  const edits = steps.flatMap((step) => (isDoubtful && !step.masked ? [] : shellEditFacts(step, heredocs)));
  const script = steps.find(({ words }) => /^(?:python[\d.]*|node)$/.test(words[0] ?? ""));
  const hasRun = script && !/^Traceback |^\w*Error: /m.test(output) && (script.masked || !isDoubtful);
  const scripted = hasRun
    ? scriptWrites.flatMap((path) => editFact(script.dir, path, { marks: [], byShell: true }))
    : [];
  return [
    ...edits,
    ...scripted,
    ...commits,
    {
      kind: "command",
      command,
      dir,
      outcome,
      exitCode,
      excerpt,
      signature,
      ...(outcomes.length > 0 && { checkOutcomes: outcomes }),
    },
    ...pullRequestFacts(steps, output),
  ];
}
