// Finds the lines in a command's output where a check's runner says whether it passed.
import { anyPattern, clip, oneLine } from "@lorepin/core-store/internal";
import type { CheckCommand } from "./checks.ts";
import { COMPILES_TO_TEST } from "./covers.ts";
import { FAILED_TEST, GIT_VERDICTS, RUNNERS, type Runner, SCRIPT_FAILED } from "./runners.ts";

const MAX_LINE = 400;
const MAX_MATCHES = 200;
/** Turbo and pnpm start each line with a package and its script, and Docker Compose with a service. */
const PREFIX = /^[\w@][\w@/.-]*(?:[: ](?:test|lint|build|type|check|e2e)[\w:-]*:|-\d+ +\|) +/;

/** An output's lines, trimmed. One that may have a prefix is given both with and without it. */
export const outputLines = (output: string): string[] =>
  output.split("\n").flatMap((raw) => {
    const line = raw.slice(0, MAX_LINE).trim();
    return PREFIX.test(line) ? [line, line.replace(PREFIX, "")] : line || [];
  });

const isScript = ({ script, family }: CheckCommand): boolean => script || family === "file";

/** A project's script may start any ecosystem's tool. */
function runnersOf(check: CheckCommand): Pick<Runner, "failed" | "passed">[] {
  if (check.kind === "git") return [GIT_VERDICTS[check.tool as keyof typeof GIT_VERDICTS]];
  return RUNNERS.filter(
    ({ family, kind }) => kind === check.kind && (isScript(check) || family === check.family),
  );
}

const found = new WeakMap<string[], Map<RegExp, string[]>>();

/** Each pattern goes over an output once, however many checks the command has. */
function matching(lines: string[], patterns: (RegExp | undefined)[]): string[] {
  const known = found.get(lines) ?? new Map<RegExp, string[]>();
  found.set(lines, known);
  return patterns.flatMap((pattern) => {
    if (!pattern) return [];
    if (!known.has(pattern))
      known.set(pattern, lines.filter((line) => pattern.test(line)).slice(0, MAX_MATCHES));
    return known.get(pattern) ?? [];
  });
}

/** Whether any runner says that something failed, which shows that it started. */
export const showsFailure = (lines: string[]): boolean =>
  matching(lines, [FAILED_TEST, ...RUNNERS.map(({ failed }) => failed)]).length > 0;

export const showsPass = (check: CheckCommand, lines: string[]): boolean =>
  matching(
    lines,
    runnersOf(check).map(({ passed }) => passed),
  ).length > 0;

/** The lines in which a check's own runner says that it failed. */
export function ownFailures(check: CheckCommand, lines: string[]): string[] {
  const patterns = runnersOf(check).map(({ failed }) => failed);
  const summary = matching(lines, patterns);
  // A commit that git has announced was made, and a test that a passing suite names was only logged or retried.
  if (showsPass(check, lines) && (summary.length === 0 || check.tool === "git commit")) return [];
  return matching(lines, check.kind === "test" ? [...patterns, FAILED_TEST] : patterns);
}

/** The lines that show a failure of something that a check starts: a script, a git hook, or the compiler. */
export function innerFailures(check: CheckCommand, lines: string[]): string[] {
  const ofScript = isScript(check) ? matching(lines, [SCRIPT_FAILED]) : [];
  if (showsPass(check, lines)) return ofScript;
  const compiles = check.kind === "test" && COMPILES_TO_TEST.includes(check.family);
  const started = RUNNERS.filter(
    ({ family, kind }) =>
      isScript(check) ||
      check.tool === "git commit" ||
      (compiles && family === check.family && kind === "build"),
  );
  return [
    ...matching(
      lines,
      started.map(({ failed }) => failed),
    ),
    ...ofScript,
  ];
}

/** How an assertion, a panic or a linter's rule says what is wrong. */
const CAUSE = anyPattern([
  /^(?:E +\S|\w*Assertion\w*\b|Expected\b|Received\b|panic: |\d+:\d+ +error |\w+_test\.go:\d+: |\d+\) |× )/,
  /panicked at|expected:? <|:\d+:\d+ lint\/|^(?!warning|at ).* at \S+:\d+:\d+$/,
]);
const ANY_ERROR = /\b(?:fail(?:ed|ure|ing|s)?|not ok|panic|fatal|undefined|expected)\b|error|:\d+:\d+/i;
const NOISE =
  /^(?:\[ERROR\] (?:$|->|Re-run|To see|For more|\[Help)|at (?!\S+ (?:lint\/|format))|npm (?:ERR!|error|warn)|[>$] |[✓✔√]|\d+ [|│]|\w+: '?ERR_)/;

/** The few lines that say why checks failed. Without a runner's verdict, they are the output's last errors. */
export function excerptOf(checks: CheckCommand[], output: string): string {
  // rustc and ruff put the place on a line below the message.
  const all = [...new Set(outputLines(output.replace(/\r?\n {0,12}--> /g, " at ")))];
  const own = checks.flatMap((check) => ownFailures(check, all));
  const blaming = new Set(own.length > 0 ? own : checks.flatMap((check) => innerFailures(check, all)));
  const verdicts = all.filter((line) => blaming.has(line));
  const lines = all.filter((line) => /\p{L}/u.test(line) && !NOISE.test(line));
  const errors = lines.filter((line) => ANY_ERROR.test(line));
  const causes = matching(lines, [CAUSE, FAILED_TEST, ...RUNNERS.map(({ failed }) => failed)]).filter(
    (line) => !verdicts.includes(line),
  );
  const isExplained = causes.length > 0 || verdicts.some((line) => !SCRIPT_FAILED.test(line));
  const details = isExplained ? causes.slice(0, 2) : (errors.length > 0 ? errors : lines).slice(-4);
  const wanted = new Set([...verdicts.slice(0, 2), ...verdicts.slice(-1), ...details]);
  return all
    .filter((line) => wanted.has(line) && !(PREFIX.test(line) && wanted.has(line.replace(PREFIX, ""))))
    .map((line) => clip(oneLine(line.replace(/[━─=]{4,}/g, "")), 200))
    .join(" | ");
}
