// How each command of a run ended, by its own exit code or by its runner's summary.

import type { Step } from "./checks.ts";
import { NEVER_RAN, RUNNERS, SCRIPT_FAILED } from "./runners.ts";
import type { ShellRun } from "./shell-runs.ts";

const CANNOT_FAIL = /^(?:echo|printf|export|true|sleep|source|set)$/;

export type Outcome = "passed" | "failed" | "never ran" | "unknown";

/** A pipe gives the exit code of its last command, and some versions of rtk give 0 whatever happened. */
const showsExitCode = ({ filters, words, separator }: Step): boolean =>
  filters.length === 0 && words[0] !== "rtk" && separator !== "&";

/** Whether the output that was kept would hold an error, had there been one. */
const showsErrors = ({ filters, isRedirected }: Step): boolean =>
  !isRedirected &&
  filters.every(
    ([program, option]) => /^(?:head|tail|tee|cat)$/.test(program ?? "") || option?.startsWith("-v"),
  );

/** pnpm and bun end a script's output with a line that says if it failed, which `tail` keeps. */
const announcesFailure = ({ words, filters, isRedirected }: Step): boolean =>
  /^(?:pnpm|bun run) /.test(words.join(" ")) &&
  !isRedirected &&
  filters.length > 0 &&
  filters.every(([program]) => program === "tail");

export function outcomeBySummary(step: Step, output: string): Outcome {
  const { failed, passed } = RUNNERS[step.runner] ?? {};
  if (failed?.test(output)) return "failed";
  // `head` can keep one part's success and drop a later part's failure.
  const isCutShort = step.filters.some(
    ([program, ...args]) =>
      program === "head" && output.split("\n").length >= Number(args.at(-1)?.replace("-", "") ?? 10),
  );
  return passed instanceof RegExp && passed.test(output) && !isCutShort ? "passed" : "unknown";
}

function outcomeOf(step: Step, steps: Step[], earlier: Outcome[], { output, exitCode }: ShellRun): Outcome {
  const index = earlier.length;
  const summary = outcomeBySummary(step, output);
  // Go prints FAIL for a package that it could not find, too.
  const hasSummary = summary !== "unknown" && !output.includes("[setup failed]");
  if (!hasSummary && NEVER_RAN.test(output)) return "never ran";

  // The line's exit code comes from its last commands, as far back as `&&` joins them.
  const lastBreak = steps.slice(0, -1).findLastIndex(({ separator }) => separator !== "&&");
  const isExitCodeOwn = index > lastBreak && showsExitCode(step) && steps[index - 1]?.separator !== "||";
  if (exitCode === 0 && isExitCodeOwn) return "passed";

  const previous = steps[index - 1];
  const isSkipped = previous?.separator === "&&" && showsExitCode(previous) && earlier.at(-1) === "failed";
  if (isSkipped) return "never ran";
  // Where two commands print their failures alike, either may be the one that failed.
  const failedPattern = ({ runner }: Step): RegExp | undefined => RUNNERS[runner]?.failed;
  const hasTwin = steps.some((other) => other !== step && failedPattern(other) === failedPattern(step));
  if (summary !== "unknown") return summary === "failed" && hasTwin ? "unknown" : summary;

  const isOnlySuspect = steps.every(
    (other, at) =>
      other === step || at <= lastBreak || earlier[at] === "passed" || CANNOT_FAIL.test(other.words[0] ?? ""),
  );
  // Codes above 125 are the shell's own, or those of a signal.
  if (exitCode && exitCode <= 125 && isExitCodeOwn && isOnlySuspect) return "failed";
  const isOnlyCheck = step.isCheck && steps.every((other) => other === step || !other.isCheck);
  if (SCRIPT_FAILED.test(output)) return isOnlyCheck ? "failed" : "unknown";
  if (exitCode === 0 && step.isCheck && announcesFailure(step)) return "passed";
  const isSilent = RUNNERS[step.runner]?.passed === "silence" && exitCode === 0 && !/\berror:/i.test(output);
  return isSilent && showsErrors(step) ? "passed" : "unknown";
}

/** One outcome for each step. */
export function outcomesOf(steps: Step[], run: ShellRun): Outcome[] {
  const outcomes: Outcome[] = [];
  for (const step of steps) outcomes.push(outcomeOf(step, steps, outcomes, run));
  return outcomes;
}
