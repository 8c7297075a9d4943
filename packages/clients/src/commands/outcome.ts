// Decides how each check in a command line ended. A check has failed only on evidence: its own exit code, or its
// runner's verdict. Agents pipe most checks into `tail` or `grep`, which hides the code and often the verdict too.
import { type CheckCommand, checkOf } from "./checks.ts";
import { DID_NOT_START } from "./runners.ts";
import type { ShellStep } from "./shell.ts";
import { innerFailures, outputLines, ownFailures, showsFailure, showsPass } from "./verdicts.ts";

export type CommandOutcome = "passed" | "failed" | "unknown";

/** One of a command line's "suspect" checks has failed, and nothing says which. */
export type CheckOutcome = CommandOutcome | "suspect";

/** What is stored of how a command ended. */
export interface CommandResult {
  outcome: CommandOutcome;
  /** One for each of its checks, in order. Version 1 of the store has none. */
  checkOutcomes?: CheckOutcome[];
  exitCode?: number;
  excerpt?: string;
  signature?: string[];
}

interface CheckStep {
  step: ShellStep;
  check: CheckCommand;
}

/** Steps that are never why a command line failed, or that say so when they are. */
const CANNOT_FAIL = /^(?:cd|echo|printf|source|\.|export|set|tail|head|cat|tee|wc|sort|true|sleep|pwd|date)$/;
/** Steps that would let a failure's output through. */
const PASSES_OUTPUT = /^(?:(?:tail|head|cat|tee|echo)\b|grep -\w*v)/;
/** A package manager's echo of the script, or the client's remark that there was no output. */
const NOT_OUTPUT = /^[$>] |^\(\w+ completed with no output\)$/;
/** A check that could not start prints little. In a longer output, the same words are a test's. */
const MAX_LINES_UNSTARTED = 20;
/** `timeout` exits with 124, and the codes above it mean that the program was not found or was killed. */
const isVerdict = (exitCode: number): boolean => (exitCode > 0 && exitCode < 124) || exitCode === 128;

/** Compilers and linters print nothing when they pass. Nor do tests, once `grep -v` drops the passing lines. */
function passesSilently({ step, check }: CheckStep, steps: ShellStep[], lines: string[]): boolean {
  const typed = steps.map(({ words }) => words.join(" "));
  const after = steps.slice(steps.indexOf(step) + 1).flatMap((it) => (checkOf(it) ? [] : it.words.join(" ")));
  return (
    lines.every((line) => NOT_OUTPUT.test(line) || typed.includes(`echo ${line}`)) &&
    (check.kind !== "test" || after.some((it) => it.startsWith("grep"))) &&
    step.writes.length === 0 &&
    after.length > 0 &&
    after.every((it) => PASSES_OUTPUT.test(it))
  );
}

const EXIT_CODE = /\$\?|\$LASTEXITCODE|\$LastExitCode|\$\{?(?:PIPESTATUS\[0\]|pipestatus\[1\])\}?/;

/** The exit code that `check; echo "exit $?"` prints, with the step that it is about. */
function echoedCode(steps: ShellStep[], lines: string[]): { code: number; of: ShellStep[] } | undefined {
  const at = steps.findLastIndex(({ words }) => words[0] === "echo" && EXIT_CODE.test(words.join(" ")));
  const echoed = steps[at]?.words.slice(1).join(" ").trim() ?? "";
  const [before = "", after = ""] = echoed.split(EXIT_CODE);
  const codes = lines
    .filter((line) => at > 0 && line.startsWith(before) && line.endsWith(after))
    .map((line) => line.slice(before.length, line.length - after.length));
  const code = codes.findLast((it) => /^\d{1,3}$/.test(it));
  const pipeStart = steps.slice(0, at - 1).findLastIndex(({ isPiped }) => !isPiped) + 1;
  const step = steps[/pipestatus/i.test(echoed) && !echoed.includes("$?") ? pipeStart : at - 1];
  return step && code !== undefined && checkOf(step) ? { code: Number(code), of: [step] } : undefined;
}

/** Go and cargo give a verdict for each package, so the first few or a selection prove nothing. */
const showsOnlyPart = ({ step, check }: CheckStep, steps: ShellStep[]): boolean =>
  Boolean(step.isPiped) &&
  check.kind === "test" &&
  ["go", "rust"].includes(check.family) &&
  /^(?:head|grep(?! -\w*v))\b/.test(steps[steps.indexOf(step) + 1]?.words.join(" ") ?? "");

/** The checks that the output blames, in groups of which at least one has failed. */
function blamedByOutput(all: CheckStep[], lines: string[]): CheckStep[][] {
  const own = all.filter(({ check }) => ownFailures(check, lines).length > 0);
  if (own.length > 0) return [...Map.groupBy(own, ({ check }) => check.kind).values()];
  const inner = all.filter(({ check }) => innerFailures(check, lines).length > 0);
  const isNamed = ({ check }: CheckStep): boolean =>
    innerFailures(check, lines).some((line) => line.split(/[\s"'`\]]|: /).includes(check.tool));
  const narrowed = [inner.filter(isNamed), inner.filter(({ check }) => !showsPass(check, lines)), inner];
  return narrowed.filter((group) => group.length > 0).slice(0, 1);
}

/** The checks that an exit code blames. It blames none if another program, such as the one just built, may have set it. */
function blamedByCode(all: CheckStep[], deciding: ShellStep[], lines: string[]): CheckStep[][] {
  const steps = deciding.filter(({ words }) => !CANNOT_FAIL.test(words[0] ?? ""));
  const checks = all.filter(({ step }) => steps.includes(step));
  if (checks.length < steps.length || checks.length === 0) return [];
  const unproven = checks.filter(({ check }) => !showsPass(check, lines));
  return [unproven.length > 0 ? unproven : checks];
}

/** Returns an outcome for each check among a command line's steps. */
export function checkOutcomes(
  steps: ShellStep[],
  output: string,
  recorded: number | undefined,
): CheckOutcome[] {
  const all = steps.flatMap((step) => {
    const check = checkOf(step);
    return check ? { step, check } : [];
  });
  if (all.length === 0) return [];
  const lines = outputLines(output);
  const { code, of: deciding } = echoedCode(steps, lines) ?? {
    code: recorded,
    of: steps.filter(({ masked }) => !masked),
  };
  const isUnstarted =
    lines.length <= MAX_LINES_UNSTARTED &&
    lines.some((line) => DID_NOT_START.test(line)) &&
    !showsFailure(lines);
  const isProven = ({ step }: CheckStep): boolean => code === 0 && deciding.includes(step);
  const open = isUnstarted ? [] : all.filter((it) => !isProven(it));
  const byOutput = blamedByOutput(open, lines);
  const blamed =
    byOutput.length > 0 || !isVerdict(code ?? 0) ? byOutput : blamedByCode(open, deciding, lines);
  // `&&` reaches a check only if those before it have passed.
  const reached = Math.max(...blamed.map(([first]) => deciding.indexOf(first?.step as ShellStep)));
  return all.map((it) => {
    const group = blamed.find((suspects) => suspects.includes(it));
    if (group) return group.length > 1 ? "suspect" : "failed";
    const hasPassed =
      isProven(it) ||
      deciding.slice(0, Math.max(0, reached)).includes(it.step) ||
      (showsPass(it.check, lines) && !showsOnlyPart(it, steps)) ||
      (code === 0 && passesSilently(it, steps, lines));
    return hasPassed ? "passed" : "unknown";
  });
}

export const isFailure = (outcome: CheckOutcome | undefined): boolean =>
  outcome === "failed" || outcome === "suspect";

/** How a whole command line ended: as its checks did, or by its exit code if it has none. */
export function overallOutcome(checks: CheckOutcome[], exitCode: number | undefined): CommandOutcome {
  if (checks.some(isFailure)) return "failed";
  if (checks.length > 0) return checks.at(-1) === "passed" ? "passed" : "unknown";
  return exitCode === undefined ? "unknown" : exitCode === 0 ? "passed" : "failed";
}

/** How a command line ended, from its steps, its output and its exit code. */
export const outcomeOf = (steps: ShellStep[], output: string, exitCode: number | undefined): CommandOutcome =>
  overallOutcome(checkOutcomes(steps, output, exitCode), exitCode);

/** Whether a command ended in an error. A missing program does, although the check's outcome is unknown. */
export const isErrorOutcome = (outcome: CommandOutcome, exitCode: number | undefined): boolean =>
  outcome === "failed" || (outcome === "unknown" && Boolean(exitCode));

/** The outcomes of a stored command's checks. A failure that version 1 stored is judged again, from its excerpt. */
export function storedOutcomes(steps: ShellStep[], result: CommandResult): CheckOutcome[] {
  const { outcome, excerpt = "", exitCode, checkOutcomes: stored } = result;
  const checks = steps.filter(checkOf);
  if (stored?.length === checks.length) return stored;
  return outcome === "failed"
    ? checkOutcomes(steps, excerpt.replaceAll(" | ", "\n"), exitCode)
    : checks.map(() => outcome);
}
