import { clip, oneLine } from "@lorepin/core-store";
import { checkOf } from "./checks.ts";
import type { Step } from "./shell.ts";

export type Outcome = "passed" | "failed" | "unknown";

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "m");

/** What test runners, compilers and git print only when they fail. */
const FAILED = anyOf(
  /^[ \t]{0,8}(?:FAIL\b|FAILED\b|--- FAIL|not ok \d|error(?:\[E\d+\])?:|fatal:|npm (?:ERR!|error)|! \[rejected\])/,
  /(?<![\w.])[1-9]\d{0,6} (?:tests? )?(?:failed|failing|failures?|errors?)\b/,
  /(?:^[#ℹ] fail|\b(?:Failures|Errors|Failed): ?) ?[1-9]/,
  /\berror (?:TS|CS)\d+|:\d+: error:|\bBUILD FAIL|test result: FAILED|make(?:\[\d+\])?: \*\*\*|\.go:\d+:\d+: /,
  /command not found|ELIFECYCLE/,
);
const PASSED = anyOf(
  /(?<![\w.])\d{1,7} (?:passed|passing)\b|\b0 (?:failures|errors)\b|^[#ℹ] fail 0|^ok\s|^OK\b|BUILD SUCCESS/,
);

/**
 * Whether a command passed. Agents pipe most checks into `tail` or `grep`, which hides the exit code, and some
 * clients do not record one; then the output decides.
 */
export function outcomeOf(steps: Step[], output: string, exitCode: number | undefined): Outcome {
  const check = steps.findLast(checkOf);
  if (!check) return exitCode === undefined ? "unknown" : exitCode === 0 ? "passed" : "failed";
  const isMasked = steps.some((step) => step.masked && checkOf(step));
  if (exitCode === 0 && !isMasked) return "passed";
  if (FAILED.test(output)) return "failed";
  if (exitCode === 0)
    return check.masked && output.trim() === "" && check.writes.length > 0 ? "unknown" : "passed";
  if (exitCode !== undefined && check === steps.at(-1)) return "failed";
  // The exit code may be that of a later step, such as a `grep` that found no failure.
  if (PASSED.test(output)) return "passed";
  return exitCode === undefined || check.masked ? "unknown" : "failed";
}

const TELLING =
  /\b(?:fail(?:ed|ure|ing|s)?|not ok|panic|fatal|undefined|expected|assert\w*)\b|error|[✖✗×●]|:\d+:\d+|!==/i;
const NOISE =
  /^(?:at |npm (?:ERR!|error|warn)|ELIFECYCLE|> |[✓✔√]|ok |\w+: '?(?:testCodeFailure|ERR_|AssertionError)|\w+: \|-?$)|\b0 (?:fail|error)/;

/** The few lines of a failure that say what went wrong. */
export function excerptOf(output: string): string {
  // rustc and ruff put the place on a line below the message.
  const joined = output.replace(/\r?\n {0,12}--> /g, " at ");
  const lines = [...new Set(joined.split("\n").map(oneLine))].filter(
    (line) => /\p{L}/u.test(line) && !NOISE.test(line),
  );
  const ranked = [lines.filter((line) => FAILED.test(line)), lines.filter((line) => TELLING.test(line))];
  const wanted = new Set([...(ranked[0] ?? []).slice(0, 3), ...(ranked[1] ?? []).slice(0, 4)]);
  const chosen = wanted.size > 0 ? lines.filter((line) => wanted.has(line)) : lines.slice(-4);
  return chosen.map((line) => clip(line, 200)).join(" | ");
}
