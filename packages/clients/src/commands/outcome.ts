import { checkOf } from "./checks.ts";
import { type CommandOutcome, outcomeFromOutput, showsFailure } from "./output.ts";
import type { ShellStep } from "./shell.ts";

/** Steps that would let a failure's output through. */
const PASSES_OUTPUT = /^(?:(?:tail|head|cat|tee|echo)\b|grep -\w*v)/;

/** Compilers and linters print nothing when they pass. Nor do tests, once `grep -v` drops the passing lines. */
function passesSilently(check: ShellStep, after: ShellStep[], output: string): boolean {
  const lines = after.map(({ words }) => words.join(" "));
  const isSilent = output
    .split("\n")
    .every((line) => line.trim() === "" || lines.includes(`echo ${line.trim()}`));
  const mayBeSilent = checkOf(check)?.kind !== "test" || lines.some((line) => line.startsWith("grep"));
  return (
    isSilent &&
    mayBeSilent &&
    check.writes.length === 0 &&
    lines.length > 0 &&
    lines.every((line) => PASSES_OUTPUT.test(line))
  );
}

/** The exit code that `check; echo "exit $?"` prints. */
function echoedCode(after: ShellStep[], output: string): number | undefined {
  const [next] = after;
  const isEcho = next?.words[0] === "echo" && next.words.join().includes("$?") && after.length === 1;
  const code = isEcho ? output.trimEnd().match(/(\d{1,3})$/)?.[1] : undefined;
  return code === undefined ? undefined : Number(code);
}

/**
 * Whether a command passed. Agents pipe most checks into `tail` or `grep`, which hides the exit code, and some
 * clients do not record one. Then the output decides, and without a clear sign the outcome is unknown.
 */
export function outcomeOf(steps: ShellStep[], output: string, recorded: number | undefined): CommandOutcome {
  const at = steps.findLastIndex(checkOf);
  const [check, after] = [steps[at], steps.slice(at + 1)];
  const echoed = check && echoedCode(after, output);
  const exitCode = echoed ?? recorded;
  const byCode = exitCode === undefined ? "unknown" : exitCode === 0 ? "passed" : "failed";
  if (!check) return byCode;
  // A program that is not installed has checked nothing, and neither has a commit of nothing.
  if (
    exitCode === 127 ||
    /: command not found$|^nothing (?:added )?to commit|^no changes added/m.test(output)
  ) {
    return showsFailure(output) ? "failed" : "unknown";
  }
  const byOutput = outcomeFromOutput(output);
  const isHidden = echoed === undefined && check.masked;
  if (exitCode === undefined) return byOutput;
  const hidesAnother = steps.some((step) => step.masked && step !== check && checkOf(step));
  if (!isHidden && exitCode === 0) return hidesAnother && byOutput === "failed" ? byOutput : byCode;
  // A later step that is joined with `&&` may be the one that failed.
  if (!isHidden) return after.length > 0 && echoed === undefined && byOutput === "passed" ? byOutput : byCode;
  return passesSilently(check, after, output) ? "passed" : byOutput;
}

/** Whether a command ended in an error. A missing program does, although the check's outcome is unknown. */
export const isErrorOutcome = (outcome: CommandOutcome, exitCode: number | undefined): boolean =>
  outcome === "failed" || (outcome === "unknown" && Boolean(exitCode));
