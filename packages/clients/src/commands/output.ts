// Interprets what test runners, compilers, linters and git print.

import { clip, oneLine } from "@lorepin/core-store/internal";
import type { CheckCommand } from "./checks.ts";

export type CommandOutcome = "passed" | "failed" | "unknown";

/** What is stored of how a command ended. */
export interface CommandResult {
  outcome: CommandOutcome;
  exitCode?: number;
  excerpt?: string;
  signature?: string[];
}

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "m");

const TESTS_FAILED = anyOf(
  /(?:^|\| )[ \t]{0,8}(?:FAIL\b|FAILED\b|--- FAIL|not ok \d|[#ℹ] fail [1-9])/,
  /(?<![\w.])[1-9]\d{0,6} (?:tests? )?(?:failed|failing|failures?)\b(?! [a-z]{3})|\b(?:Failures|Failed): {0,8}[1-9]/,
);
const PUSH_FAILED = /\[(?:remote )?rejected\]|failed to push|no upstream branch|Could not read from remote/;
/** What compilers and git print when they fail, and a passing test may log too. */
const LOGGED_ERROR = /^[ \t]{0,8}(?:error|fatal):/m;
const ERRORS = anyOf(
  /^[ \t]{0,8}(?:error\[E\d+\]:|npm (?:ERR!|error))|ELIFECYCLE|hook(?: script)? (?:failed|exited)/,
  /(?<![\w.])[1-9]\d{0,6} (?:errors?|offenses?)\b|\bErrors: [1-9]|^[1-9]\d* issues:/,
  /\berror (?:TS|CS)\d+|:\d+: error:|\bBUILD FAIL|make(?:\[\d+\])?: \*\*\*|\.go:\d+:\d+: /,
);
const PASSED = anyOf(
  /(?<![\w.])\d{1,7} (?:passed|passing)\b|\b0 (?:failures|errors|issues)\b|^[#ℹ] fail 0|^ok\s+\S+\s+(?:\d|\(cached)|^OK\b/,
  /BUILD SUCCESS|All checks passed|no (?:issues|offenses)|^ *Finished |built in |[Cc]ompiled successfully|^Passed!/,
  /^ +[0-9a-f]{7,}\.\.[0-9a-f]{7,} |^ \* \[new branch\]|^Everything up-to-date|^\[.{1,300} [0-9a-f]{7,}\] /,
);
/** The names of passing tests, and what a Go test logs, may hold any words. */
const PASSING_LINE = /^[ \t]{0,12}(?:[✓✔√]|ok \d|PASS(?:ED)?\b|\w{1,100}_test\.go:\d+: ).*$/gm;
const isError = (text: string): boolean => ERRORS.test(text) || LOGGED_ERROR.test(text);
export const showsFailure = (line: string): boolean => TESTS_FAILED.test(line) || PUSH_FAILED.test(line);

export function outcomeFromOutput(output: string): CommandOutcome {
  const rest = output.replace(PASSING_LINE, "");
  if (showsFailure(rest) || ERRORS.test(rest)) return "failed";
  if (LOGGED_ERROR.test(rest)) return /\d (?:passed|passing)\b/.test(rest) ? "passed" : "failed";
  return PASSED.test(output) ? "passed" : "unknown";
}

/** Of several checks in one command that failed, those that the output points to. */
export function failedChecks(checks: CheckCommand[], excerpt: string): CheckCommand[] {
  const suspects: ((check: CheckCommand) => boolean)[] = [
    ({ tool }) => tool === "git push" && PUSH_FAILED.test(excerpt),
    ({ kind }) => kind === "test" && TESTS_FAILED.test(excerpt),
    ({ kind }) => (kind === "build" || kind === "lint") && isError(excerpt),
    ({ kind }) => kind !== "git",
    ({ tool }) => tool === "git commit" && /hook|husky/.test(excerpt),
  ];
  return (
    suspects.map((suspect) => checks.filter(suspect)).find((list) => list.length > 0) ?? checks.slice(-1)
  );
}

export const isPushFailure = (output: string): boolean => PUSH_FAILED.test(output);

const INFORMATIVE =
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
  const verdicts = [...lines.filter(showsFailure), ...lines.filter(isError)].slice(0, 3);
  const wanted = new Set([...verdicts, ...lines.filter((line) => INFORMATIVE.test(line)).slice(0, 4)]);
  const chosen = wanted.size > 0 ? lines.filter((line) => wanted.has(line)) : lines.slice(-4);
  return chosen.map((line) => clip(line, 200)).join(" | ");
}
